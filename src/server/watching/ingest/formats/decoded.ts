import type { DeviceInfo } from '../../../../domain/alarms/watch-state';
import { MAX_READINGS_PER_CALL } from '../../../../domain/api/ingest';
import type { Problem, SenderFormat } from '../../../../domain/devices/senders';
import type { AnyMetric } from '../../../../domain/metrics/metrics';
import { causeOf } from '../../../platform/runtime/errors';
import type { Announcement } from './names';
import { MAX_NESTING, Unusable } from './problems';

export interface SentSensor {
  /** The name that the sender gives its sensor. Never its place in the message. */
  key: string;
  metric: AnyMetric;
  /** What a new sensor of this key is for, where the message tells more than the key. */
  use?: 'alarm' | 'record' | 'outside';
  /** It is measured inside a relay's case, so it cannot even stand in for a probe. */
  isInCase?: true;
}

export interface SentValue extends SentSensor {
  /** Null is a sensor that answered with nothing usable. */
  value: number | null;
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

export interface SentEntry extends SentValues, SentTime {
  info?: DeviceInfo;
  /** The sensors of it that were not taken. */
  refused?: Problem[];
}

export type Entry = { index: number } & (SentEntry | { problem: Problem });

/** What every decoder gives. */
export interface Decoded {
  format: SenderFormat;
  entries: Entry[];
  /** Why there are no entries, where that is no fault. */
  note?: Problem;
  /** The sender of a LoRaWAN message. */
  eui?: string;
  /** What the device says of itself outside its readings. */
  info?: DeviceInfo;
  /** A bridge's transmitters each have their own, by key. */
  batteries?: ReadonlyMap<string, number>;
  /** The box that sent it, where its topic is not that. Null where no two boxes share a key. */
  origin?: string | null;
  announced?: Announcement;
  /** A discovery message may have described its topic. */
  isBare?: true;
}

export type Fields = Partial<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function assertFewEnough(count: number, max = MAX_READINGS_PER_CALL, of = 'readings'): void {
  if (count <= max) return;
  throw new Unusable('too_many_readings', `${max} ${of} a call, not ${count}`, 'message');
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

/** For a sender much of whose talk holds no reading, which is then no fault. */
export function talkOr(
  format: SenderFormat,
  sent: Partial<SentEntry> & Pick<SentEntry, 'values'>,
): Decoded {
  const { info } = sent;
  if (sent.values.length === 0) return { format, info, entries: [], note: { code: 'no_reading' } };
  return { format, info, entries: [{ index: 0, at: null, timing: 'lone', ...sent }] };
}

/** A string, to be passed over, or what stands unquoted after a colon. */
const STRING_OR_BARE = /"[^"\\]*(?:\\.[^"\\]*)*"?|:([^"{}[\],:]*)(?=[,}])/gs;
const JSON_LITERAL = /^(-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|true|false|null)$/;

/** Python and Arduino write a failed sensor's value bare (`None`, `ovf`), which JSON does not allow. */
function quoteBareWords(text: string): string {
  return text.replace(STRING_OR_BARE, (whole, bare?: string) => {
    const word = bare?.trim();
    if (word === undefined || JSON_LITERAL.test(word)) return whole;
    return /^(none|nan)$/i.test(word) ? ':null' : `:${JSON.stringify(word)}`;
  });
}

function isDeeperThan(levels: number, sent: unknown): boolean {
  if (typeof sent !== 'object' || sent === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(sent)) return sent.some((part) => isDeeperThan(levels - 1, part));
  for (const name in sent) {
    const part = (sent as Fields)[name];
    if (typeof part === 'object' && isDeeperThan(levels - 1, part)) return true;
  }
  return false;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    try {
      return JSON.parse(quoteBareWords(text));
    } catch {
      throw new Unusable('malformed_json', causeOf(error));
    }
  }
}

export function parseDeviceJson(text: string): unknown {
  if (text === '') throw new Unusable('empty');
  const body = parse(text);
  if (isDeeperThan(MAX_NESTING, body)) throw new Unusable('too_deep');
  return body;
}
