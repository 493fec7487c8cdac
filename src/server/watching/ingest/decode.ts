import type { DeviceInfo } from '../../../domain/alarms/watch-state';
import { isHarmless, type Problem, type SenderFormat } from '../../../domain/devices/senders';
import { EARLIEST_READING_AT, MAX_LEAD_MS } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import {
  type Decoded,
  parseDeviceJson,
  readEach,
  type SentEntry,
  type SentValues,
} from './formats/decoded';
import { decodeBareValue } from './formats/esphome';
import { readFlat } from './formats/fields';
import { inFarmZone, mayBeLocal } from './formats/local-times';
import { decodeLorawan } from './formats/lorawan';
import { createNames, type Names } from './formats/names';
import { MAX_BYTES, MAX_TOPIC, Unusable } from './formats/problems';
import { decodeSenml } from './formats/senml';
import { decodeTasmota } from './formats/tasmota';
import { decodeThingsBoard } from './formats/thingsboard';

export interface DeviceMessage {
  text: string;
  /** Over MQTT. */
  topic?: string;
  /** It may have waited somewhere, so its arrival says nothing of when it was measured. */
  mayBeOld?: boolean;
}

export interface Batch {
  format: SenderFormat | null;
  readings: SentValues[];
  rejected: { index: number; problem: Problem }[];
  /** Why there is no reading. Null exactly when there is one. */
  problem: Problem | null;
  /** Faults that cost a value or a time, and not its reading. */
  notes: Problem[];
  unused: ReadonlySet<string>;
  clockOffsetMs: number;
  eui?: string;
  /** What the device last said of itself. */
  info?: DeviceInfo;
  /** Its times have no offset, and as UTC they are not current. */
  mayBeLocal?: boolean;
}

/** Each gives null for a body that does not have its shape. */
const DECODERS = [decodeLorawan, decodeTasmota, decodeSenml, decodeThingsBoard];

/** Where firmware talks about itself. A setting there can look like a reading: `{"TempRes":1}`. */
const HOUSEKEEPING_TOPICS = [
  /(^|\/)(tele|stat)\/(.*\/)?(LWT|STATE|UPTIME|RESULT|INFO\d|STATUS(?!8$|10$)\d*)$/,
  /^(homeassistant\/.*\/config$|tasmota\/discovery\/|esphome\/discover)/,
  /^v1\/devices\/me\/(attributes|rpc)/,
  /(^|\/)(cmnd\/|debug$)/,
];

export function batchWithout(problem: Problem, format: SenderFormat | null = null): Batch {
  return {
    format,
    readings: [],
    rejected: [],
    problem,
    notes: [],
    unused: new Set(),
    clockOffsetMs: 0,
  };
}

export function isChatter({ problem }: Batch): boolean {
  return problem !== null && isHarmless(problem);
}

function decodeByShape(message: DeviceMessage, names: Names, now: number): Decoded {
  const [sent, topic] = [message.text, message.topic?.slice(-MAX_TOPIC)];
  if (sent.length > MAX_BYTES) throw new Unusable('too_large');
  // C firmware often sends its string's closing NUL too. `trim` drops a byte-order mark.
  const text = (sent.endsWith('\0') ? sent.slice(0, -1) : sent).trim();
  if (topic !== undefined) {
    if (HOUSEKEEPING_TOPICS.some((form) => form.test(topic))) throw new Unusable('no_reading');
    if (!/^[[{]/.test(text)) return decodeBareValue(topic, text, names);
  }
  const body = parseDeviceJson(text);
  for (const decode of DECODERS) {
    const decoded = decode(body, names, now);
    if (decoded) return decoded;
  }
  return { format: 'json', entries: readEach(body, (fields) => readFlat(fields, names, now)) };
}

function doubtAbout(at: number | null, now: number): Problem | null {
  if (at === null) return null;
  if (at < EARLIEST_READING_AT) return { code: 'time_too_old' };
  return at > now + MAX_LEAD_MS ? { code: 'time_ahead' } : null;
}

/** A lone reading with an impossible time was surely taken just now. Of others, none can tell. */
function settle(
  entry: SentEntry,
  names: Names,
  mayBeOld: boolean,
  now: number,
): SentValues | Problem {
  const { at, values, timing, unreadableTime } = entry;
  if (values.length === 0) return { code: 'no_metric' };
  if (unreadableTime !== undefined) {
    if (timing !== 'lone' || mayBeOld) return { code: 'bad_time', detail: unreadableTime };
    names.note('bad_time', unreadableTime);
  }
  const hasOwnTime = at !== null && timing !== 'relative';
  if (!hasOwnTime && (mayBeOld || timing === 'stored')) return { code: 'needs_time' };
  const doubt = doubtAbout(at, now);
  if (!doubt) return { at, values };
  return timing === 'lone' && !mayBeOld ? { at: null, values } : doubt;
}

function toBatch(decoded: Decoded, names: Names, mayBeOld: boolean, now: number): Batch {
  const { format, entries, note, eui } = decoded;
  const readings: SentValues[] = [];
  const rejected: Batch['rejected'] = [];
  const impossibleTimes: number[] = [];
  for (const entry of entries) {
    const settled = 'problem' in entry ? entry.problem : settle(entry, names, mayBeOld, now);
    if ('values' in settled) readings.push(settled);
    else rejected.push({ index: entry.index, problem: settled });
    if ('at' in entry && entry.at !== null && doubtAbout(entry.at, now)) {
      impossibleTimes.push(Math.min(Math.max(entry.at, 0), Number.MAX_SAFE_INTEGER));
    }
  }
  // One bad time among good ones says nothing of the device's clock.
  const times = readings.length > 0 ? readings.map(({ at }) => at ?? now) : impossibleTimes;
  const isRelayed = entries.some((entry) => 'at' in entry && entry.isLastSeen);
  const clockOffsetMs = times.length > 0 && !isRelayed ? Math.max(...times) - now : 0;
  const problem = readings.length > 0 ? null : (note ?? rejected[0]?.problem ?? { code: 'empty' });
  const notes = [...names.notes.values()];
  const found = { format, readings, rejected, problem, notes, unused: names.unused, eui };
  const info = entries.flatMap((entry) => ('info' in entry && entry.info) || []).at(-1);
  return { ...found, info, clockOffsetMs, mayBeLocal: mayBeLocal(entries, now) };
}

/** Tells a message's format by its shape, and reads it. Bad input is a `problem`, never a throw. */
export function decodeMessage(message: DeviceMessage, now: number, timeZone?: string): Batch {
  const names = createNames();
  try {
    const decoded = decodeByShape(message, names, now);
    if (timeZone) decoded.entries = inFarmZone(decoded.entries, timeZone, now);
    return toBatch(decoded, names, message.mayBeOld ?? false, now);
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return batchWithout(error.problem);
  }
}

/** The same for a live message, whose times may be those of its farm's wall clock. */
export async function decodeLive(
  db: Database,
  device: number,
  message: DeviceMessage,
  now: number,
): Promise<Batch> {
  const batch = decodeMessage(message, now);
  if (!batch.mayBeLocal) return batch;
  const farm = await db
    .selectFrom('devices')
    .innerJoin('farms', 'farms.id', 'farm_id')
    .select('timezone')
    .where('number', '=', device)
    .executeTakeFirst();
  return farm?.timezone ? decodeMessage(message, now, farm.timezone) : batch;
}
