import type { Reading } from '../../domain/api/readings';
import type { LatestReading } from '../../domain/api/summary';
import { judgeReading, type RawValues, type Runs } from '../../domain/metrics/faults';
import { METRICS } from '../../domain/metrics/metrics';
import { toIso } from '../../domain/time/durations';
import { isPlainDate } from '../../domain/time/timestamps';
import type { ApiClient, Query } from '../http/api-client';
import { createTurns } from '../http/in-turn';
import { type Loose, listIn, toNumber, toTime } from './loose';

/** A reading as the server keeps it, not yet judged. What is not a number is NaN. */
export interface Sample {
  at: number;
  raw: RawValues;
}

/** Null for a row with no usable time. */
export function toSample(row: Loose): Sample | null {
  const at = toTime(row.timestamp ?? row.created_at);
  if (at === null) return null;
  const raw: RawValues = {};
  for (const metric of METRICS) {
    const sent = row[metric];
    if (sent !== undefined) raw[metric] = sent === null ? null : (toNumber(sent) ?? Number.NaN);
  }
  return { at, raw };
}

const ROWS_A_CALL = 5000;

/** Both ends count, and either may be infinite. */
export interface Span {
  from: number;
  to: number;
}

/** Gives the newest `most` samples of the span, oldest first. */
export type History = (span: Span, most: number) => Promise<Sample[]>;

const bound = (at: number): string | undefined => (Number.isFinite(at) ? toIso(at) : undefined);

/**
 * One device's past. A basic server has no pages, only a limit and dates, so a range is read by
 * moving its end back. What was read is kept, and a refresh fetches only what is newer.
 */
export function createHistory(client: ApiClient, path: string): History {
  const samples = new Map<number, Sample>();
  /** Every sample in it is known. It ends at the newest, since more may follow that. */
  let known: Span | undefined;
  const inTurn = createTurns();

  const within = ({ from, to }: Span): Sample[] =>
    [...samples.values()].filter(({ at }) => at >= from && at <= to).sort((a, b) => a.at - b.at);

  /** Says how far back it got. A short answer proves nothing: the server may have its own limit. */
  async function fetchBack({ from, to }: Span, most: number): Promise<number> {
    let oldest = to + 1;
    for (let count = 0; count < most && oldest > from; ) {
      const dates = { startDate: bound(from), endDate: bound(oldest - 1) };
      const query = { limit: ROWS_A_CALL, sortBy: 'timestamp', sortOrder: 'desc', ...dates };
      const page = listIn(await client.request(path, { query }), 'readings')
        .flatMap((row) => toSample(row) ?? [])
        .filter(({ at }) => at >= from && at < oldest);
      if (page.length === 0) return from;
      for (const sample of page) {
        samples.set(sample.at, sample);
        oldest = Math.min(oldest, sample.at);
      }
      count += page.length;
    }
    return oldest;
  }

  async function load(span: Span, most: number): Promise<Sample[]> {
    let kept = known && span.from <= known.to && span.to >= known.from ? known : undefined;
    let from = kept?.from ?? span.from;
    if (!kept || span.to > kept.to) {
      const newer = { from: kept ? kept.to + 1 : span.from, to: span.to };
      const reached = await fetchBack(newer, most);
      if (!kept || reached > newer.from) [kept, from] = [undefined, reached];
    }
    const wanted = most - within({ from, to: span.to }).length;
    if (span.from < from && wanted > 0) from = await fetchBack({ ...span, to: from - 1 }, wanted);

    const to = Math.max(span.to, kept?.to ?? span.to);
    for (const at of samples.keys()) if (at < from || at > to) samples.delete(at);
    const newest = within({ from, to }).pop();
    known = newest && { from, to: newest.at };
    return within(span).slice(-most);
  }

  // One at a time, so that a device's charts and the table share what is read.
  return (span, most) => inTurn(() => load(span, most));
}

export interface Row extends Reading {
  at: number;
}

/** Plain dates are whole days of the browser, since such a server knows no farm's zone. */
export function spanOf({ startDate, endDate }: Query): Span {
  const read = (value: unknown, time: string): number | null =>
    isPlainDate(String(value)) ? Date.parse(`${value}T${time}`) : toTime(value);
  return {
    from: read(startDate, '00:00:00.000') ?? Number.NEGATIVE_INFINITY,
    to: read(endDate, '23:59:59.999') ?? Number.POSITIVE_INFINITY,
  };
}

/** Judges samples, oldest first, as ingest would. The only limits known are today's. */
export function toRows(samples: readonly Sample[], device: LatestReading): Row[] {
  const { house_id, device_id, device_name, location, settings } = device;
  let runs: Runs | null = null;
  return samples.map(({ at, raw }) => {
    const judged = judgeReading(at, raw, runs);
    runs = judged.runs;
    const timestamp = toIso(at);
    const times = { at, id: `${device_id}/${at}`, timestamp, created_at: timestamp };
    const row: Row = {
      ...times,
      house_id,
      device_id,
      device_name,
      location,
      settings,
      faults: {},
      sensors: [],
    };
    for (const metric of METRICS) {
      const { value, fault } = judged.values[metric] ?? {};
      // The table calls text in place of a number 'Invalid', and not 'Sensor Failed'.
      row[metric] = Number.isNaN(raw[metric]) ? Number.NaN : value;
      if (fault) row.faults[metric] = fault;
    }
    return row;
  });
}

export function isGood(value: number | null | undefined): value is number {
  return Number.isFinite(value);
}
