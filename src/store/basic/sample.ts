import type { RawValues } from '../../domain/metrics/faults';
import { METRICS } from '../../domain/metrics/metrics';
import { type Loose, toNumber, toTime } from './loose';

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
