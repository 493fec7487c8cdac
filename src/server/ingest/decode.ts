import { MAX_READINGS_PER_CALL, type Receipt } from '../../domain/api/ingest';
import type { RawValues } from '../../domain/faults';
import { METRICS } from '../../domain/metrics';
import { EARLIEST_READING_AT, LONGEST_LEAD_MS, parseTimestamp } from '../../domain/timestamps';
import { parseJsonBody } from '../http/json-body';
import { Refusal } from '../http/refusal';

export interface SentValues {
  /** Null is stamped on arrival. */
  at: number | null;
  raw: RawValues;
}

export interface Batch {
  readings: SentValues[];
  rejected: Receipt['rejected'];
  clockOffsetMs: number;
}

/** A reading cannot be used, for the reason in its message. */
class Unusable extends Error {}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const NOT_A_NUMBER = /^[+-]?(nan|inf|infinity|null)$/i;
/** Python and Arduino write a failed sensor's value bare, which JSON does not allow. */
const BARE_NOT_A_NUMBER = /:\s{0,8}-?(nan|infinity|inf)(?=\s{0,64}[,}])/gi;

export function parseDeviceJson(text: string): unknown {
  return parseJsonBody(text.replace(BARE_NOT_A_NUMBER, ':null'));
}

function readValue(name: string, sent: unknown): number | null {
  if (sent === null || typeof sent === 'number') return sent;
  if (typeof sent === 'string' && sent.length < 64) {
    if (DECIMAL.test(sent.trim())) return Number(sent);
    if (NOT_A_NUMBER.test(sent.trim())) return null;
  }
  throw new Unusable(`${name} must be a number, or null for a failed sensor.`);
}

function readTime(sent: unknown): number | null {
  if (sent === undefined || sent === null) return null;
  const at = typeof sent === 'string' || typeof sent === 'number' ? parseTimestamp(sent) : null;
  if (at !== null) return at;
  throw new Unusable('timestamp must be ISO 8601, or epoch seconds or milliseconds.');
}

function readOne(sent: unknown): SentValues {
  if (typeof sent !== 'object' || sent === null || Array.isArray(sent)) {
    throw new Unusable('A reading must be a JSON object.');
  }
  const fields: Partial<Record<string, unknown>> = sent;
  const names = METRICS.filter((metric) => fields[metric] !== undefined);
  if (names.length === 0) throw new Unusable(`A reading needs one of ${METRICS.join(', ')}.`);
  const raw = Object.fromEntries(names.map((name) => [name, readValue(name, fields[name])]));
  return { at: readTime(fields.timestamp), raw };
}

function doubtAbout(at: number, now: number): string | null {
  if (at < EARLIEST_READING_AT) return 'timestamp is before the year 2000.';
  return at > now + LONGEST_LEAD_MS
    ? "timestamp is over a minute ahead of the server's clock."
    : null;
}

/**
 * Reads each reading alone, so that a bad one costs no other. A lone live reading with an
 * impossible time was surely taken just now; in an array, or in history, there is no telling when.
 */
export function decodeBatch(body: unknown, now: number, kind: 'live' | 'history'): Batch {
  const isLone = kind === 'live' && !Array.isArray(body);
  const list: unknown[] = Array.isArray(body) ? body : [body];
  if (list.length > MAX_READINGS_PER_CALL) {
    const message = `Send at most ${MAX_READINGS_PER_CALL} readings a call, not ${list.length}.`;
    throw new Refusal('too_many_readings', message);
  }

  const readings: SentValues[] = [];
  const rejected: Batch['rejected'] = [];
  const impossibleTimes: number[] = [];
  for (const [index, sent] of list.entries()) {
    try {
      const { at, raw } = readOne(sent);
      if (at === null && kind === 'history') throw new Unusable('History needs a timestamp.');
      const doubt = at === null ? null : doubtAbout(at, now);
      if (at !== null && doubt && !isLone) {
        impossibleTimes.push(at);
        throw new Unusable(doubt);
      }
      readings.push({ at: doubt ? null : at, raw });
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      rejected.push({ index, message: error.message });
    }
  }
  // One bad time among good ones says nothing of the device's clock.
  const times = readings.length > 0 ? readings.map(({ at }) => at ?? now) : impossibleTimes;
  return { readings, rejected, clockOffsetMs: times.length > 0 ? Math.max(...times) - now : 0 };
}
