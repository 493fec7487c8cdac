/*
 * One device's past. A basic server has no pages, only a limit and dates, so a range is read by
 * moving its end back. What was read is kept, and a refresh fetches only what is newer.
 */

import { toIso } from '../../domain/time/durations';
import type { ApiClient } from '../http/api-client';
import { createTurns } from '../http/in-turn';
import { listIn } from './loose';
import { type Sample, toSample } from './sample';

const ROWS_A_CALL = 5000;

/** Both ends count, and either may be infinite. */
export interface Span {
  from: number;
  to: number;
}

/** Gives the newest `most` samples of the span, oldest first. */
export type History = (span: Span, most: number) => Promise<Sample[]>;

const bound = (at: number): string | undefined => (Number.isFinite(at) ? toIso(at) : undefined);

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
