import { calibrate, type Offsets } from './calibration';
import { type ByMetric, isInSensorRange, type Metric, mapMetrics } from './metrics';
import { HOUR_MS } from './time';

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

/** The last good temperature as it was sent, and how long it has been seen not to move. */
export interface TemperatureRun {
  value: number;
  at: number;
  steadyMs: number;
  wholeDegrees: boolean;
}

const SENTINELS: ByMetric<readonly number[]> = {
  // A DS18B20 gives -127 when unplugged and 85 at power-on.
  temperature: [-999, -1, -127, 85],
  humidity: [-999, -1, 0],
  co2: [-999, -1, 0],
  ammonia: [-999, -1],
};

/** No stocked house is this dry, and outdoor air holds more CO2 than this. */
export const LOWEST_PLAUSIBLE: Partial<ByMetric<number>> = { humidity: 10, co2: 350 };

const REAL_FROST_WITHIN_C = 3;
const STUCK_AFTER_MS = 2 * HOUR_MS;
const STUCK_IN_WHOLE_DEGREES_AFTER_MS = 12 * HOUR_MS;
/** The same value on both sides of a long silence does not show that it stood still between. */
const LONGEST_COUNTED_GAP_MS = HOUR_MS;

/** How far back earlier temperatures can bear on a judgement. */
export const JUDGEMENT_MEMORY_MS: number = STUCK_IN_WHOLE_DEGREES_AFTER_MS + LONGEST_COUNTED_GAP_MS;

function isSentinel(metric: Metric, raw: number, all: RawValues, run: TemperatureRun | null) {
  if (metric === 'temperature') {
    // A dead combined sensor gives zero for both.
    if (raw === 0) return all.humidity === 0;
    if (raw === -1 && run) return Math.abs(run.value - raw) > REAL_FROST_WITHIN_C;
  }
  return SENTINELS[metric].includes(raw);
}

function judgeValue(
  metric: Metric,
  raw: number | null,
  all: RawValues,
  run: TemperatureRun | null,
  offset: number | undefined,
): JudgedValue {
  if (raw === null || !Number.isFinite(raw)) return { value: null, raw: null, fault: 'FAIL' };
  if (isSentinel(metric, raw, all, run)) return { value: null, raw, fault: 'FAIL' };
  if (!isInSensorRange(metric, raw)) return { value: null, raw, fault: 'OUT_OF_RANGE' };
  // Only now, or an offset would turn a failed sensor's 0 or 85 into a reading.
  const value = calibrate(metric, raw, offset);
  const lowest = LOWEST_PLAUSIBLE[metric];
  if (lowest !== undefined && value < lowest) return { value, raw, fault: 'SUSPICIOUS' };
  return { value, raw };
}

export function extendRun(run: TemperatureRun | null, at: number, value: number): TemperatureRun {
  if (run?.value === value) {
    const gap = Math.min(Math.max(at - run.at, 0), LONGEST_COUNTED_GAP_MS);
    return { ...run, at, steadyMs: run.steadyMs + gap };
  }
  const wholeDegrees = Number.isInteger(value) && Number.isInteger(run?.value ?? value);
  return { value, at, steadyMs: 0, wholeDegrees };
}

function isStuck(run: TemperatureRun): boolean {
  return run.steadyMs >= (run.wholeDegrees ? STUCK_IN_WHOLE_DEGREES_AFTER_MS : STUCK_AFTER_MS);
}

/** A temperature is only ever suspicious for standing still; the others, for their level. */
export function isStuckValue(metric: Metric, judged: Pick<JudgedValue, 'fault'>): boolean {
  return metric === 'temperature' && judged.fault === 'SUSPICIOUS';
}

/** What a working sensor sent, before any offset. */
export function goodRaw(judged: JudgedValue | undefined): number | null {
  return !judged || judged.value === null ? null : judged.raw;
}

/** Judges one reading, given the temperatures before it. Feed the returned run to the next. */
export function judgeReading(
  at: number,
  raw: RawValues,
  before: TemperatureRun | null,
  offsets?: Offsets,
): { values: JudgedValues; run: TemperatureRun | null } {
  const values = mapMetrics(raw, (sent, metric) =>
    judgeValue(metric, sent, raw, before, offsets?.[metric]),
  );
  const temperature = values.temperature;
  const sent = goodRaw(temperature);
  if (!temperature || sent === null) return { values, run: before };

  const run = extendRun(before, at, sent);
  if (isStuck(run)) values.temperature = { ...temperature, fault: 'SUSPICIOUS' };
  return { values, run };
}
