import { type Decoded, type Fields, isFields, readEach, type SentValues } from './decoded';
import { readFlat, readTime } from './fields';
import type { Names } from './names';

function readTelemetry(fields: Fields, names: Names): SentValues {
  if (!isFields(fields.values)) return readFlat(fields, names);
  const { at, raw } = readFlat(fields.values, names);
  return { at: readTime('ts', fields.ts ?? fields.timestamp) ?? at, raw };
}

/** `{ts, values}`, alone or in an array. ThingsBoard's form with no time is the same as ours. */
export function decodeThingsBoard(body: unknown, names: Names): Decoded | null {
  const list: unknown[] = Array.isArray(body) ? body : [body];
  if (!list.some((sent) => isFields(sent) && isFields(sent.values))) return null;
  return { format: 'thingsboard', entries: readEach(body, (sent) => readTelemetry(sent, names)) };
}
