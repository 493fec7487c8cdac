import { MAX_WINDOW_MS } from '../time/intervals';
import { type AnyMetric, type ByMetric, difference, factsOf, isInSensorRange } from './metrics';
import { type ByChannel, type Channel, metricOf } from './sensors';
import { extendRun, isSameNumber, isStuck, type Run } from './stuck';

/** What is added to each sensor's good values. */
export type Offsets = ByChannel<number>;

export function maxOffsetOf(metric: AnyMetric): number {
  return factsOf(metric).maxOffset ?? 0;
}

/** Stays in the sensor's range: 99 % and 3 more is 100 %. */
function calibrate(metric: AnyMetric, raw: number, offset: number | undefined): number {
  if (!offset) return raw;
  const { min, max } = factsOf(metric).range;
  return Math.min(Math.max(difference(raw, -offset), min), max);
}

export const ISSUE_CODES = [
  'FAIL',
  'OUT_OF_RANGE',
  'SUSPICIOUS',
  'NO_DATA',
  'NOT_DETECTED',
  'READ_ERROR',
] as const;

export type IssueCode = (typeof ISSUE_CODES)[number];

/** Values as a device sent them: `null` is a sensor that answered with nothing. */
export type SentByChannel = ByChannel<number | null>;

/** The same, from a sender with one value for each metric. */
export type RawValues = Partial<ByMetric<number | null>>;

export interface JudgedValue {
  /** Null when the sensor failed, so that nothing can plot or average it. */
  value: number | null;
  raw: number | null;
  fault?: IssueCode;
}

export type JudgedValues = ByChannel<JudgedValue>;

/** What a device's readings up to `at` leave for the judging of its next. */
export interface Runs {
  at: number;
  sensors: ByChannel<Run>;
  /** The number to which a temperature fell in one step, further than air can. */
  fellTo?: ByChannel<number>;
  /** Some devices send each metric in a message of its own. */
  hasCo2Failed?: boolean;
}

/** A reading as it was sent, and what came before it. */
interface Sent {
  at: number;
  raw: SentByChannel;
  runs: Runs | null;
}

/** What a chip that reads all zeros gives: DHT22 and BME280, SHT3x and SCD4x, HTU21D, AHT20. */
const SCALE_ENDS_C = [-40, -45, -46.85, -50];
/** Senders round them to a tenth, or to a whole degree. */
const SCALE_END_WITHIN_C = 0.2;
const REAL_FROST_WITHIN_C = 3;
/** A probe that was this near to freezing may well have reached it. */
const REAL_ZERO_WITHIN_C = 1;
const MAX_FALL_C = 25;
/** A wet sensor reads a little over 100 %. */
const MAX_SATURATED_PERCENT = 105;

function isImplausible(metric: AnyMetric, value: number): boolean {
  return value < (factsOf(metric).lowestPlausible ?? Number.NEGATIVE_INFINITY);
}

function isFailureValue(metric: AnyMetric, raw: number): boolean {
  return factsOf(metric).failures?.includes(raw) ?? false;
}

function isErrorValue(metric: AnyMetric, raw: number | null): boolean {
  return raw === null || !isInSensorRange(metric, raw) || isFailureValue(metric, raw);
}

/** A dead sensor that measures several things gives zero for the rest of them. */
function isDeadZero({ humidity, co2, ammonia }: SentByChannel, runs: Runs | null): boolean {
  if (humidity === 0 || (ammonia !== undefined && isErrorValue('ammonia', ammonia))) return true;
  return co2 === undefined ? runs?.hasCo2Failed === true : isErrorValue('co2', co2);
}

function mayBeErrorCode(celsius: number): boolean {
  return (
    celsius === -1 || SCALE_ENDS_C.some((end) => Math.abs(celsius - end) <= SCALE_END_WITHIN_C)
  );
}

/** After a longer silence than any device's window, the weather may simply have turned. */
function hasFallen(channel: Channel, celsius: number, at: number, runs: Runs | null): boolean {
  const last = runs?.sensors[channel];
  if (!runs || !last || at - runs.at > MAX_WINDOW_MS) return false;
  return difference(last.value, celsius) > MAX_FALL_C;
}

/** Numbers that real air can have, and that a failed sensor sends too. A rise is never one. */
function isFalseTemperature(channel: Channel, raw: number, { at, raw: all, runs }: Sent): boolean {
  const step = Math.abs((runs?.sensors[channel]?.value ?? Number.POSITIVE_INFINITY) - raw);
  if (raw === 0 && step > REAL_ZERO_WITHIN_C && isDeadZero(all, runs)) return true;
  if (mayBeErrorCode(raw)) return step > REAL_FROST_WITHIN_C;
  const fellTo = runs?.fellTo?.[channel];
  return fellTo === undefined ? hasFallen(channel, raw, at, runs) : isSameNumber(raw, fellTo);
}

/** Clean air has no ammonia, so its zero fails only with everything else in the reading. */
function isFalseAmmonia(raw: number, { temperature, humidity, co2 }: SentByChannel): boolean {
  return raw === 0 && co2 !== undefined && isErrorValue('co2', co2) && !temperature && !humidity;
}

function hasFailed(channel: Channel, metric: AnyMetric, raw: number, reading: Sent): boolean {
  if (isFailureValue(metric, raw)) return true;
  if (metric === 'ammonia') return isFalseAmmonia(raw, reading.raw);
  const isTemperature = metric === 'temperature' && isInSensorRange(metric, raw);
  return isTemperature && isFalseTemperature(channel, raw, reading);
}

function judgeValue(
  channel: Channel,
  raw: number | null,
  reading: Sent,
  offset: number | undefined,
): JudgedValue {
  const metric = metricOf(channel);
  if (raw === null || !Number.isFinite(raw)) return { value: null, raw: null, fault: 'FAIL' };
  if (hasFailed(channel, metric, raw, reading)) return { value: null, raw, fault: 'FAIL' };
  const sent = metric === 'humidity' && raw <= MAX_SATURATED_PERCENT ? Math.min(raw, 100) : raw;
  if (!isInSensorRange(metric, sent)) return { value: null, raw, fault: 'OUT_OF_RANGE' };
  // Only now, or an offset would turn a failed sensor's 0 or 85 into a reading.
  const value = calibrate(metric, sent, offset);
  return isImplausible(metric, value) ? { value, raw, fault: 'SUSPICIOUS' } : { value, raw };
}

/** A value is suspicious for its level, or else for standing still. */
export function isStuckValue(
  metric: AnyMetric,
  { value, fault }: Omit<JudgedValue, 'raw'>,
): boolean {
  return fault === 'SUSPICIOUS' && value !== null && !isImplausible(metric, value);
}

function isFall(channel: Channel, raw: number, at: number, before: Runs | null): boolean {
  // An error code between two readings is no step from one to the other.
  const isCode = isErrorValue('temperature', raw) || mayBeErrorCode(raw);
  return metricOf(channel) === 'temperature' && !isCode && hasFallen(channel, raw, at, before);
}

/** Takes in a reading that has been judged, now or long ago. */
export function runsAfter(before: Runs | null, at: number, values: JudgedValues): Runs {
  const sensors = { ...before?.sensors };
  let fellTo = before?.fellTo;
  for (const channel in values) {
    const { value = null, raw = null } = values[channel] ?? {};
    if (raw === null) continue;
    if (value !== null) {
      sensors[channel] = extendRun(metricOf(channel), sensors[channel], at, raw);
      fellTo &&= { ...fellTo, [channel]: undefined };
    } else if (isFall(channel, raw, at, before)) fellTo = { ...fellTo, [channel]: raw };
  }
  const hasCo2Failed = values.co2 ? values.co2.value === null || undefined : before?.hasCo2Failed;
  return { at: Math.max(at, before?.at ?? at), sensors, fellTo, hasCo2Failed };
}

/** Judges one reading, given those before it. Feed the returned runs to the next. */
export function judgeReading(
  at: number,
  raw: SentByChannel,
  before: Runs | null,
  offsets?: Offsets,
): { values: JudgedValues; runs: Runs } {
  const reading = { at, raw, runs: before };
  const values: JudgedValues = {};
  for (const channel in raw) {
    const sent = raw[channel];
    if (sent !== undefined)
      values[channel] = judgeValue(channel, sent, reading, offsets?.[channel]);
  }
  const runs = runsAfter(before, at, values);
  for (const channel in values) {
    const [judged, run] = [values[channel], runs.sensors[channel]];
    if (judged && judged.value !== null && run && isStuck(metricOf(channel), run)) {
      judged.fault = 'SUSPICIOUS';
    }
  }
  return { values, runs };
}
