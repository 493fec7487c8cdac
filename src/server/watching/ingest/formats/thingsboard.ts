import { type Decoded, type Fields, isFields, readEach, type SentEntry } from './decoded';
import { readFlat, readTime } from './fields';
import type { Names } from './names';

function readTelemetry(fields: Fields, names: Names, now: number): SentEntry {
  if (!isFields(fields.values)) return readFlat(fields, names, now);
  const inner = readFlat(fields.values, names, now);
  const sent = fields.ts ?? fields.timestamp ?? null;
  return sent === null || inner.isLastSeen
    ? inner
    : { ...readTime('ts', sent), values: inner.values, info: inner.info, refused: inner.refused };
}

/** `{ts, values}`, alone or in an array. ThingsBoard's form with no time is the same as ours. */
export function decodeThingsBoard(body: unknown, names: Names, now: number): Decoded | null {
  const list: unknown[] = Array.isArray(body) ? body : [body];
  if (!list.some((sent) => isFields(sent) && isFields(sent.values))) return null;
  return {
    format: 'thingsboard',
    entries: readEach(body, (sent) => readTelemetry(sent, names, now)),
  };
}
