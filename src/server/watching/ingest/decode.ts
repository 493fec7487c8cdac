import type { DeviceInfo } from '../../../domain/alarms/watch-state';
import { isHarmless, type Problem, type SenderFormat } from '../../../domain/devices/senders';
import { EARLIEST_READING_AT, MAX_LEAD_MS } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import { hideKeys } from '../../platform/http/http-error';
import { decodeBareValue, decodeDiscovery } from './formats/bare-values';
import { decodeRtl433, decodeZigbee2Mqtt } from './formats/bridges';
import {
  type Decoded,
  parseDeviceJson,
  readEach,
  type SentEntry,
  type SentValues,
} from './formats/decoded';
import { readFlat } from './formats/fields';
import { inFarmZone, mayBeLocal } from './formats/local-times';
import { decodeLorawan, flatten, isSensecap } from './formats/lorawan';
import { createNames, type Known, type Names } from './formats/names';
import { MAX_BYTES, MAX_TOPIC, Unusable } from './formats/problems';
import { decodeSenml } from './formats/senml';
import { decodeFirstShelly, decodeShelly } from './formats/shelly';
import { readSoundList, type SentTable, tabulate } from './formats/table';
import { decodeTasmota } from './formats/tasmota';
import { decodeThingsBoard } from './formats/thingsboard';
import { toKey } from './formats/values';
import { loadKnown } from './known-names';

export interface DeviceMessage {
  text: string;
  /** Over MQTT. */
  topic?: string;
  /** It may have waited somewhere, so its arrival says nothing of when it was measured. */
  mayBeOld?: boolean;
}

export interface Batch extends Pick<Decoded, 'eui' | 'batteries' | 'announced' | 'isBare'> {
  format: SenderFormat | null;
  readings: SentTable;
  rejected: { index: number; problem: Problem }[];
  /** Why there is no reading. Null exactly when there is one. */
  problem: Problem | null;
  /** Faults that cost a value or a time, and not its reading. */
  notes: Problem[];
  unused: ReadonlySet<string>;
  /** The unused numbers that the device's page does not offer for mapping yet. */
  numbers?: ReadonlyMap<string, number>;
  /** The topic, or the part of it, that tells its sensors from another box's of the same keys. */
  origin?: string;
  clockOffsetMs: number;
  /** What the device last said of itself. */
  info?: DeviceInfo;
  /** Its times have no offset, and as UTC they are not current. */
  mayBeLocal?: boolean;
}

/** Each gives null for a body that does not have its shape. */
const DECODERS = [
  decodeLorawan,
  decodeTasmota,
  decodeSenml,
  decodeThingsBoard,
  decodeShelly,
  decodeZigbee2Mqtt,
  decodeRtl433,
];

/** Where firmware talks about itself. A setting there can look like a reading: `{"TempRes":1}`. */
const HOUSEKEEPING_TOPICS = [
  /(^|\/)(tele|stat)\/(.*\/)?(LWT|STATE|UPTIME|RESULT|INFO\d|STATUS(?!8$|10$)\d*)$/,
  /(^|\/)zigbee2mqtt[^/]*\/(bridge\/|.*\/(availability$|[gs]et(\/|$)))/,
  /^(homeassistant\/.*\/config$|tasmota\/discovery\/|esphome\/discover)/,
  /^v1\/devices\/me\/(attributes|rpc)/,
  /(^|\/)(cmnd\/|debug$)/,
];

export function batchWithout(problem: Problem, format: SenderFormat | null = null): Batch {
  return {
    format,
    readings: tabulate([]),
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

/** With a `table` it has no entries. */
type Read = Decoded & { table?: SentTable };

function decodeByShape(message: DeviceMessage, names: Names, now: number): Read {
  const [sent, topic] = [message.text, message.topic?.slice(-MAX_TOPIC)];
  if (sent.length > MAX_BYTES) throw new Unusable('too_large');
  // C firmware often sends its string's closing NUL too. `trim` drops a byte-order mark.
  const text = (sent.endsWith('\0') ? sent.slice(0, -1) : sent).trim();
  if (topic !== undefined) {
    const isObject = topic.endsWith('/config') && text.startsWith('{');
    const own = isObject
      ? decodeDiscovery(parseDeviceJson(text), topic)
      : decodeFirstShelly(topic, text, names);
    if (own) return own;
    if (HOUSEKEEPING_TOPICS.some((form) => form.test(topic))) throw new Unusable('no_reading');
    if (!/^[[{]/.test(text)) return decodeBareValue(topic, text, names);
  }
  const body = parseDeviceJson(text);
  const table = readSoundList(body, (at) => doubtAbout(at, now) === null);
  if (table) return { format: 'json', entries: [], table };
  for (const decode of DECODERS) {
    const decoded = decode(body, names, now, topic);
    if (decoded) return decoded;
  }
  const entries = readEach(body, (fields) =>
    readFlat(isSensecap(fields.messages) ? flatten(fields) : fields, names, now),
  );
  return { format: 'json', entries };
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
  if (values.length === 0) {
    const isOnlyInfo = entry.info !== undefined && names.numbers.size === 0;
    return entry.refused?.[0] ?? { code: isOnlyInfo ? 'no_reading' : 'no_metric' };
  }
  if (unreadableTime !== undefined) {
    if (timing !== 'lone' || mayBeOld) return { code: 'bad_time', detail: unreadableTime };
    names.note('bad_time', unreadableTime);
  }
  const hasOwnTime = at !== null && timing !== 'relative';
  if (!hasOwnTime && (mayBeOld || timing === 'stored')) return { code: 'needs_time' };
  const doubt = doubtAbout(at, now);
  if (!doubt) return { at, values };
  // A sensor last seen in 1970 has not been heard since its bridge started.
  const isUnheard = entry.isLastSeen && doubt.code === 'time_too_old';
  return timing === 'lone' && !mayBeOld && !isUnheard ? { at: null, values } : doubt;
}

function toBatch(decoded: Read, names: Names, mayBeOld: boolean, now: number): Batch {
  const { entries, note, format, eui, batteries, announced, isBare } = decoded;
  const taken: SentValues[] = [];
  const rejected: Batch['rejected'] = [];
  const impossibleTimes: number[] = [];
  let { info } = decoded;
  for (const entry of entries) {
    const settled = 'problem' in entry ? entry.problem : settle(entry, names, mayBeOld, now);
    if ('values' in settled) taken.push(settled);
    else if (!isHarmless(settled)) rejected.push({ index: entry.index, problem: settled });
    if ('info' in entry && entry.info) info = { ...info, ...entry.info };
    for (const problem of ('refused' in entry && entry.refused) || []) {
      if (problem !== settled) rejected.push({ index: entry.index, problem });
    }
    if ('at' in entry && entry.at !== null && doubtAbout(entry.at, now)) {
      impossibleTimes.push(Math.min(Math.max(entry.at, 0), Number.MAX_SAFE_INTEGER));
    }
  }
  const readings = decoded.table ?? tabulate(taken);
  const isUsable = readings.times.length > 0;
  // One bad time among good ones says nothing of the device's clock.
  const times = isUsable ? readings.times : impossibleTimes;
  const newest = times.reduce<number>((latest, at) => Math.max(latest, at ?? now), 0);
  const isRelayed = entries.some((entry) => 'at' in entry && entry.isLastSeen);
  const clockOffsetMs = times.length > 0 && !isRelayed ? newest - now : 0;
  const lack: Problem = { code: entries.length > 0 ? 'no_reading' : 'empty' };
  const problem = isUsable ? null : (note ?? rejected[0]?.problem ?? lack);
  return {
    format,
    eui,
    batteries,
    announced,
    isBare,
    readings,
    rejected,
    problem,
    notes: [...names.notes.values()],
    unused: names.unused,
    numbers: names.numbers,
    info,
    clockOffsetMs,
    mayBeLocal: mayBeLocal(entries, now),
  };
}

/** Tells a message's format by its shape, and reads it. Bad input is a `problem`, never a throw. */
export function decodeMessage(message: DeviceMessage, now: number, known: Known = {}): Batch {
  const names = createNames(known);
  try {
    const decoded = decodeByShape(message, names, now);
    if (known.timeZone) decoded.entries = inFarmZone(decoded.entries, known.timeZone, now);
    const batch = toBatch(decoded, names, message.mayBeOld ?? false, now);
    const { origin = message.topic } = decoded;
    if (origin) batch.origin = toKey(hideKeys(origin));
    return batch;
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return batchWithout(error.problem);
  }
}

/**
 * The same with what is known of its device, which costs a query only where it could matter. The
 * times of a live message may be those of its farm's wall clock.
 */
export async function decodeFor(
  db: Database,
  device: number,
  message: DeviceMessage & { isHistory?: true },
  now: number,
): Promise<Batch> {
  const first = decodeMessage(message, now);
  const known = await loadKnown(db, device, {
    mappings: first.unused.size > 0 || first.isBare,
    topic: first.isBare && toKey(message.topic ?? ''),
    timeZone: first.mayBeLocal && !message.isHistory,
  });
  const { mappings, announcement, timeZone } = known;
  const isMapped = mappings !== undefined && [...mappings.values()].some(Boolean);
  const batch = isMapped || announcement || timeZone ? decodeMessage(message, now, known) : first;
  if (mappings)
    batch.numbers = new Map([...(batch.numbers ?? [])].filter(([key]) => !mappings.has(key)));
  return batch;
}
