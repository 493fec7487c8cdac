import type { Reading } from '../../domain/api/readings';
import type { LatestReading } from '../../domain/api/summary';
import { judgeReading, type Runs } from '../../domain/metrics/faults';
import { METRICS } from '../../domain/metrics/metrics';
import { toIso } from '../../domain/time/durations';
import { isPlainDate } from '../../domain/time/timestamps';
import type { Query } from '../http/api-client';
import type { Span } from './history';
import { toTime } from './loose';
import type { Sample } from './sample';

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
  const { device_id, device_name, location, settings } = device;
  let runs: Runs | null = null;
  return samples.map(({ at, raw }) => {
    const judged = judgeReading(at, raw, runs);
    runs = judged.runs;
    const timestamp = toIso(at);
    const times = { at, id: `${device_id}/${at}`, timestamp, created_at: timestamp };
    const row: Row = { ...times, device_id, device_name, location, settings, faults: {} };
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
