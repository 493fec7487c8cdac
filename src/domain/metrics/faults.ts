import { MAX_WINDOW_MS } from '../time/intervals';
import type { MetricFacts } from './metric-table';
import { type AnyMetric, type ByMetric, difference, factsOf, isInRange, isMetric } from './metrics';
import { type ByChannel, type Channel, entriesOf, metricOf } from './sensors';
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
type SentByChannel = ByChannel<number | null>;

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

/** One sensor and its part of the runs, which each of its values moves on. */
interface Track {
  channel: Channel;
  metric: AnyMetric;
  facts: MetricFacts;
  offset: number | undefined;
  run: Run | undefined;
  fellTo: number | undefined;
}

/** What a value is judged by, besides its own sensor. */
interface Moment {
  at: number;
  /** Of the newest reading before it. */
  lastAt: number;
  hasCo2Failed: boolean;
  /** The reading's first sensor of each usual metric. Only a zero asks for it. */
  sent(): SentByChannel;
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

function isImplausible({ lowestPlausible }: MetricFacts, value: number): boolean {
  return lowestPlausible !== undefined && value < lowestPlausible;
}

function isErrorValue(metric: AnyMetric, raw: number | null): boolean {
  const facts = factsOf(metric);
  return raw === null || !isInRange(facts, raw) || facts.failures?.includes(raw) === true;
}

/** A dead sensor that measures several things gives zero for the rest of them. */
function isDeadZero({ sent, hasCo2Failed }: Moment): boolean {
  const { humidity, co2, ammonia } = sent();
  if (humidity === 0 || (ammonia !== undefined && isErrorValue('ammonia', ammonia))) return true;
  return co2 === undefined ? hasCo2Failed : isErrorValue('co2', co2);
}

function mayBeErrorCode(celsius: number): boolean {
  return (
    celsius === -1 || SCALE_ENDS_C.some((end) => Math.abs(celsius - end) <= SCALE_END_WITHIN_C)
  );
}

/** After a longer silence than any device's window, the weather may simply have turned. */
function hasFallen({ run }: Track, celsius: number, { at, lastAt }: Moment): boolean {
  if (!run || at - lastAt > MAX_WINDOW_MS) return false;
  return difference(run.value, celsius) > MAX_FALL_C;
}

/** Numbers that real air can have, and that a failed sensor sends too. A rise is never one. */
function isFalseTemperature(track: Track, raw: number, moment: Moment): boolean {
  const { run, fellTo } = track;
  const step = Math.abs((run?.value ?? Number.POSITIVE_INFINITY) - raw);
  if (raw === 0 && step > REAL_ZERO_WITHIN_C && isDeadZero(moment)) return true;
  if (mayBeErrorCode(raw)) return step > REAL_FROST_WITHIN_C;
  return fellTo === undefined ? hasFallen(track, raw, moment) : isSameNumber(raw, fellTo);
}

/** Clean air has no ammonia, so its zero fails only with everything else in the reading. */
function isFalseZeroAmmonia({ temperature, humidity, co2 }: SentByChannel): boolean {
  return co2 !== undefined && isErrorValue('co2', co2) && !temperature && !humidity;
}

function hasFailed(track: Track, raw: number, moment: Moment): boolean {
  const { metric, facts } = track;
  if (facts.failures?.includes(raw)) return true;
  if (metric === 'ammonia') return raw === 0 && isFalseZeroAmmonia(moment.sent());
  return (
    metric === 'temperature' && isInRange(facts, raw) && isFalseTemperature(track, raw, moment)
  );
}

function judgeValue(track: Track, raw: number | null, moment: Moment): JudgedValue {
  const { metric, facts, offset } = track;
  if (raw === null || !Number.isFinite(raw)) return { value: null, raw: null, fault: 'FAIL' };
  if (hasFailed(track, raw, moment)) return { value: null, raw, fault: 'FAIL' };
  const sent = metric === 'humidity' && raw <= MAX_SATURATED_PERCENT ? Math.min(raw, 100) : raw;
  if (!isInRange(facts, sent)) return { value: null, raw, fault: 'OUT_OF_RANGE' };
  // Only now, or an offset would turn a failed sensor's 0 or 85 into a reading.
  const value = calibrate(metric, sent, offset);
  return isImplausible(facts, value) ? { value, raw, fault: 'SUSPICIOUS' } : { value, raw };
}

/** A value is suspicious for its level, or else for standing still. */
export function isStuckValue(
  metric: AnyMetric,
  { value, fault }: Omit<JudgedValue, 'raw'>,
): boolean {
  return fault === 'SUSPICIOUS' && value !== null && !isImplausible(factsOf(metric), value);
}

function takeIn(track: Track, { value, raw }: JudgedValue, moment: Moment): void {
  if (raw === null) return;
  if (value !== null) {
    track.run = extendRun(track.metric, track.run, moment.at, raw);
    track.fellTo = undefined;
  } else if (track.metric === 'temperature' && hasFallen(track, raw, moment)) {
    // An error code between two readings is no step from one to the other.
    if (!isErrorValue('temperature', raw) && !mayBeErrorCode(raw)) track.fellTo = raw;
  }
}

function judgeNext(track: Track, raw: number | null, moment: Moment): JudgedValue {
  const judged = judgeValue(track, raw, moment);
  takeIn(track, judged, moment);
  const { metric, run } = track;
  if (judged.value !== null && run && isStuck(metric, run)) judged.fault = 'SUSPICIOUS';
  return judged;
}

function trackOf(channel: Channel, runs: Runs | null, offsets?: Offsets): Track {
  const metric = metricOf(channel);
  return {
    channel,
    metric,
    facts: factsOf(metric),
    offset: offsets?.[channel],
    run: runs?.sensors[channel],
    fellTo: runs?.fellTo?.[channel],
  };
}

function momentAfter(runs: Runs | null, at: number, sent: () => SentByChannel): Moment {
  return { at, lastAt: runs?.at ?? at, hasCo2Failed: runs?.hasCo2Failed === true, sent };
}

/** Every value of the reading has been taken in. */
function endMoment(moment: Moment, co2: JudgedValue | undefined): void {
  moment.lastAt = Math.max(moment.at, moment.lastAt);
  if (co2) moment.hasCo2Failed = co2.value === null;
}

function runsOf(before: Runs | null, tracks: readonly Track[], moment: Moment): Runs {
  const sensors = { ...before?.sensors };
  let fallen = before?.fellTo;
  for (const { channel, run, fellTo } of tracks) {
    if (run) sensors[channel] = run;
    if (fellTo !== fallen?.[channel]) fallen = { ...fallen, [channel]: fellTo };
  }
  const hasCo2Failed = moment.hasCo2Failed || undefined;
  return { at: moment.lastAt, sensors, fellTo: fallen, hasCo2Failed };
}

/** Takes in a reading that has been judged, now or long ago. */
export function runsAfter(before: Runs | null, at: number, values: JudgedValues): Runs {
  const moment = momentAfter(before, at, () => ({}));
  const tracks = entriesOf(values).map(([channel, judged]) => {
    const track = trackOf(channel, before);
    takeIn(track, judged, moment);
    return track;
  });
  endMoment(moment, values.co2);
  return runsOf(before, tracks, moment);
}

/** Judges one reading, given those before it. Feed the returned runs to the next. */
export function judgeReading(
  at: number,
  raw: SentByChannel,
  before: Runs | null,
  offsets?: Offsets,
): { values: JudgedValues; runs: Runs } {
  const moment = momentAfter(before, at, () => raw);
  const values: JudgedValues = {};
  const tracks = entriesOf(raw).map(([channel, sent]) => {
    const track = trackOf(channel, before, offsets);
    values[channel] = judgeNext(track, sent, moment);
    return track;
  });
  endMoment(moment, values.co2);
  return { values, runs: runsOf(before, tracks, moment) };
}

/** Readings as one list for each sensor, with a hole where it was not sent. */
export interface SentColumns<Time = number> {
  times: readonly Time[];
  raws: ReadonlyMap<Channel, readonly SentByChannel[Channel][]>;
}

export function sentAt({ raws }: SentColumns, row: number): SentByChannel {
  const sent: SentByChannel = {};
  raws.forEach((values, channel) => {
    if (values[row] !== undefined) sent[channel] = values[row];
  });
  return sent;
}

/** As `judgeReading` for each of them in turn, at a fraction of the cost. There is at least one. */
export function judgeColumns(
  sent: SentColumns,
  before: Runs | null,
  offsets: Offsets | undefined,
  takerOf: (channel: Channel) => (row: number, judged: JudgedValue) => void,
): Runs {
  const { times } = sent;
  const columns = [...sent.raws].map(([channel, raws]) => ({
    track: trackOf(channel, before, offsets),
    take: takerOf(channel),
    raws,
  }));
  const plain = { times, raws: new Map([...sent.raws].filter(([channel]) => isMetric(channel))) };
  let row = 0;
  const moment = momentAfter(before, times[0] as number, () => sentAt(plain, row));
  for (; row < times.length; row += 1) {
    moment.at = times[row] as number;
    let co2: JudgedValue | undefined;
    for (const { track, take, raws } of columns) {
      const raw = raws[row];
      if (raw === undefined) continue;
      const judged = judgeNext(track, raw, moment);
      take(row, judged);
      if (track.channel === 'co2') co2 = judged;
    }
    endMoment(moment, co2);
  }
  return runsOf(
    before,
    columns.map(({ track }) => track),
    moment,
  );
}
