import type { DeviceInfo } from '../../../../domain/alarms/watch-state';
import { MAX_READINGS_PER_CALL } from '../../../../domain/api/ingest';
import type { Problem, SenderFormat } from '../../../../domain/devices/senders';
import type { AnyMetric } from '../../../../domain/metrics/metrics';
import { causeOf } from '../../../platform/runtime/errors';
import { MAX_NESTING, Unusable } from './problems';

export interface SentValue {
  /** The name that the sender gives its sensor. Never its place in the message. */
  key: string;
  metric: AnyMetric;
  /** Null is a sensor that answered with nothing usable. */
  value: number | null;
  /** What a new sensor of this key is for, where its name tells. */
  use?: 'record' | 'outside';
}

export interface SentValues {
  /** Null is stamped on arrival. */
  at: number | null;
  values: SentValue[];
}

export interface SentTime {
  at: number | null;
  /**
   * `lone`: taken just now, whatever the sender's clock says. `relative`: counted back from the
   * arrival. `stored`: taken earlier, so it is nothing without its time.
   */
  timing?: 'lone' | 'relative' | 'stored';
  /** It was read as UTC, and may have been the farm's time. */
  lacksOffset?: true;
  /** However old it is, that says nothing of the sender's clock. */
  isLastSeen?: true;
  /** The field whose time could not be read. */
  unreadableTime?: string;
}

export type SentEntry = SentValues & SentTime & { info?: DeviceInfo };

export type Entry = { index: number } & (SentEntry | { problem: Problem });

/** What every decoder gives. */
export interface Decoded {
  format: SenderFormat;
  entries: Entry[];
  /** Why there are no entries, where that is no fault. */
  note?: Problem;
  /** The sender of a LoRaWAN message. */
  eui?: string;
}

export type Fields = Partial<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function assertFewEnough(count: number, max = MAX_READINGS_PER_CALL): void {
  if (count > max) throw new Unusable('too_many_readings', String(count), 'message');
}

/** Reads one reading by itself, so that a bad one costs no other. */
export function attempt<Read extends object>(
  index: number,
  read: () => Read,
): { index: number } & (Read | { problem: Problem }) {
  try {
    // A spread here would be the dearest step in decoding a batch.
    return Object.assign(read(), { index });
  } catch (error) {
    if (!(error instanceof Unusable) || error.scope === 'message') throw error;
    return { index, problem: error.problem };
  }
}

/** One reading, or an array of them. */
export function readEach(body: unknown, read: (fields: Fields) => SentEntry): Entry[] {
  const list: unknown[] = Array.isArray(body) ? body : [body];
  const timing = Array.isArray(body) ? undefined : ('lone' as const);
  assertFewEnough(list.length);
  return list.map((sent, index) =>
    attempt(index, () => {
      if (!isFields(sent)) throw new Unusable('not_an_object');
      const entry = read(sent);
      entry.timing ??= timing;
      return entry;
    }),
  );
}

/** Python and Arduino write a failed sensor's value bare, which JSON does not allow. */
const BARE_NOT_A_NUMBER = /:\s{0,8}-?(nan|infinity|inf)(?=\s{0,64}[,}])/gi;

function isDeeperThan(levels: number, sent: unknown): boolean {
  if (typeof sent !== 'object' || sent === null) return false;
  if (levels === 0) return true;
  const parts: unknown[] = Array.isArray(sent) ? sent : Object.values(sent);
  return parts.some((part) => isDeeperThan(levels - 1, part));
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const mended = text.replace(BARE_NOT_A_NUMBER, ':null');
    if (mended === text) throw new Unusable('malformed_json', causeOf(error));
    return parse(mended);
  }
}

export function parseDeviceJson(text: string): unknown {
  if (text === '') throw new Unusable('empty');
  const body = parse(text);
  if (isDeeperThan(MAX_NESTING, body)) throw new Unusable('too_deep');
  return body;
}
