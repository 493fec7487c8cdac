import { MAX_WINDOW_MS } from '../time/intervals';
import {
  type ByMetric,
  difference,
  isInSensorRange,
  type Metric,
  mapMetrics,
  SENSOR_RANGES,
} from './metrics';
import { extendRun, isSameNumber, isStuck, type Run } from './stuck';

/** What is added to each metric's good values. */
export type Offsets = Partial<ByMetric<number>>;

/** A sensor that is further out than this is broken, and an offset would only hide it. */
export const MAX_OFFSETS: ByMetric<number> = {
  temperature: 10,
  humidity: 20,
  co2: 1000,
  ammonia: 20,
};

/** Stays in the sensor's range: 99 % and 3 more is 100 %. */
function calibrate(metric: Metric, raw: number, offset: number | undefined): number {
  if (!offset) return raw;
  const { min, max } = SENSOR_RANGES[metric];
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
export type RawValues = Partial<ByMetric<number | null>>;

export interface JudgedValue {
  /** Null when the sensor failed, so that nothing can plot or average it. */
  value: number | null;
  raw: number | null;
  fault?: IssueCode;
}

export type JudgedValues = Partial<ByMetric<JudgedValue>>;

/** What a device's readings up to `at` leave for the judging of its next. */
export interface Runs extends Partial<ByMetric<Run>> {
  at: number;
  /** The number to which the temperature fell in one step, further than air can. */
  fellTo?: number;
  /** Some devices send each metric in a message of its own. */
  hasCo2Failed?: boolean;
}

/** A reading as it was sent, and what came before it. */
interface Sent {
  at: number;
  raw: RawValues;
  runs: Runs | null;
}

const ERROR_VALUES: ByMetric<readonly number[]> = {
  // A DS18B20 gives -127 when unplugged and 85 at power-on.
  temperature: [-999, -127, 85],
  humidity: [-999, -1, 0],
  co2: [-999, -1, 0],
  ammonia: [-999, -1],
};

/** What a chip that reads all zeros gives: DHT22 and BME280, SHT3x and SCD4x, HTU21D, AHT20. */
const SCALE_ENDS_C = [-40, -45, -46.85, -50];
/** Senders round them to a tenth, or to a whole degree. */
const SCALE_END_WITHIN_C = 0.2;
const REAL_FROST_WITHIN_C = 3;
const MAX_FALL_C = 25;
/** A wet sensor reads a little over 100 %. */
const MAX_SATURATED_PERCENT = 105;

/** No stocked house is this dry, and outdoor air holds more CO2 than this. */
const LOWEST_PLAUSIBLE: Partial<ByMetric<number>> = { humidity: 10, co2: 350 };

function isImplausible(metric: Metric, value: number): boolean {
  return value < (LOWEST_PLAUSIBLE[metric] ?? Number.NEGATIVE_INFINITY);
}

function isErrorValue(metric: Metric, raw: number | null): boolean {
  return raw === null || !isInSensorRange(metric, raw) || ERROR_VALUES[metric].includes(raw);
}

/** A dead sensor that measures several things gives zero for the rest of them. */
function isDeadZero({ humidity, co2, ammonia }: RawValues, runs: Runs | null): boolean {
  if (humidity === 0 || (ammonia !== undefined && isErrorValue('ammonia', ammonia))) return true;
  return co2 === undefined ? runs?.hasCo2Failed === true : isErrorValue('co2', co2);
}

function mayBeErrorCode(celsius: number): boolean {
  return (
    celsius === -1 || SCALE_ENDS_C.some((end) => Math.abs(celsius - end) <= SCALE_END_WITHIN_C)
  );
}

/** After a longer silence than any device's window, the weather may simply have turned. */
function hasFallen(celsius: number, at: number, runs: Runs | null): boolean {
  const last = runs?.temperature;
  if (!last || at - runs.at > MAX_WINDOW_MS) return false;
  return difference(last.value, celsius) > MAX_FALL_C;
}

/** Numbers that real air can have, and that a failed sensor sends too. A rise is never one. */
function isFalseTemperature(raw: number, { at, raw: all, runs }: Sent): boolean {
  const last = runs?.temperature?.value;
  if (raw === 0 && isDeadZero(all, runs)) return true;
  if (mayBeErrorCode(raw)) return last === undefined || Math.abs(last - raw) > REAL_FROST_WITHIN_C;
  if (runs?.fellTo !== undefined) return isSameNumber(raw, runs.fellTo);
  return hasFallen(raw, at, runs);
}

/** Clean air has no ammonia, so its zero fails only with everything else in the reading. */
function isFalseAmmonia(raw: number, { temperature, humidity, co2 }: RawValues): boolean {
  return raw === 0 && co2 !== undefined && isErrorValue('co2', co2) && !temperature && !humidity;
}

function hasFailed(metric: Metric, raw: number, reading: Sent): boolean {
  if (ERROR_VALUES[metric].includes(raw)) return true;
  if (metric === 'ammonia') return isFalseAmmonia(raw, reading.raw);
  const isTemperature = metric === 'temperature' && isInSensorRange(metric, raw);
  return isTemperature && isFalseTemperature(raw, reading);
}

function judgeValue(
  metric: Metric,
  raw: number | null,
  reading: Sent,
  offset: number | undefined,
): JudgedValue {
  if (raw === null || !Number.isFinite(raw)) return { value: null, raw: null, fault: 'FAIL' };
  if (hasFailed(metric, raw, reading)) return { value: null, raw, fault: 'FAIL' };
  const sent = metric === 'humidity' && raw <= MAX_SATURATED_PERCENT ? Math.min(raw, 100) : raw;
  if (!isInSensorRange(metric, sent)) return { value: null, raw, fault: 'OUT_OF_RANGE' };
  // Only now, or an offset would turn a failed sensor's 0 or 85 into a reading.
  const value = calibrate(metric, sent, offset);
  return isImplausible(metric, value) ? { value, raw, fault: 'SUSPICIOUS' } : { value, raw };
}

/** A value is suspicious for its level, or else for standing still. */
export function isStuckValue(metric: Metric, { value, fault }: Omit<JudgedValue, 'raw'>): boolean {
  return fault === 'SUSPICIOUS' && value !== null && !isImplausible(metric, value);
}

function fellToAfter(
  before: Runs | null,
  at: number,
  judged: JudgedValue | undefined,
): number | undefined {
  if (judged && judged.value !== null) return undefined;
  const raw = judged?.raw ?? null;
  // An error code between two readings is no step from one to the other.
  const isCode = raw === null || isErrorValue('temperature', raw) || mayBeErrorCode(raw);
  return isCode || !hasFallen(raw, at, before) ? before?.fellTo : raw;
}

/** Takes in a reading that has been judged, now or long ago. */
export function runsAfter(before: Runs | null, at: number, values: JudgedValues): Runs {
  const after = (metric: Metric, run: Run | undefined, judged: JudgedValue | undefined) =>
    !judged || judged.value === null || judged.raw === null
      ? run
      : extendRun(metric, run, at, judged.raw);
  return {
    at: Math.max(at, before?.at ?? at),
    temperature: after('temperature', before?.temperature, values.temperature),
    humidity: after('humidity', before?.humidity, values.humidity),
    co2: after('co2', before?.co2, values.co2),
    ammonia: after('ammonia', before?.ammonia, values.ammonia),
    fellTo: fellToAfter(before, at, values.temperature),
    hasCo2Failed: values.co2 ? values.co2.value === null || undefined : before?.hasCo2Failed,
  };
}

/** Judges one reading, given those before it. Feed the returned runs to the next. */
export function judgeReading(
  at: number,
  raw: RawValues,
  before: Runs | null,
  offsets?: Offsets,
): { values: JudgedValues; runs: Runs } {
  const reading = { at, raw, runs: before };
  const judged = mapMetrics(raw, (sent, metric) =>
    judgeValue(metric, sent, reading, offsets?.[metric]),
  );
  const runs = runsAfter(before, at, judged);
  const values = mapMetrics(judged, (each, metric): JudgedValue => {
    const run = runs[metric];
    const isSuspect = each.value !== null && run !== undefined && isStuck(metric, run);
    return isSuspect ? { ...each, fault: 'SUSPICIOUS' } : each;
  });
  return { values, runs };
}
