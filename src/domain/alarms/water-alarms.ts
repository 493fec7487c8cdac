/** Birds drink much the same at each hour from day to day, so a meter is held against its own past. */
import type { House } from '../api/houses';
import { flockDayAt } from '../flocks/stays';
import { DAY_MS, HOUR_MS, MINUTE_MS, QUARTER_MS } from '../time/durations';
import { clockOf, startOfDay } from '../time/wall-clock';
import { isJudged, type Probe, toAlarmSensor } from './probes';
import type { HouseState, MeterState, WaterTrouble } from './watch-state';
import { type HouseStep, raise, recover, resolve } from './watch-step';

const COMPARED_DAYS = [1, 2, 3];

/** How far back a meter's quarters are wanted. */
export const WATER_MEMORY_MS: number = (COMPARED_DAYS.length + 1) * DAY_MS + HOUR_MS;

const STOPPED_FOR_MS = 45 * MINUTE_MS;
/** Over a longer silence the litres are known, and their hours are not. */
const MAX_GAP_MS = 2 * HOUR_MS;
const MIN_METERED_SHARE = 0.75;
/** Under these, a meter's coarse steps or an empty house's drip would pass for a habit. */
const MIN_USUAL_LITRES = 5;
const MIN_DAILY_LITRES = 50;
/** Of a day's mean hour: what makes an hour one of drinking, and what makes a surplus a leak. */
const DRINKING_SHARE = 0.25;
const LEAK_SHARE = 0.5;
/** Each pair is where an alarm starts, and where it ends. */
const HIGH_TIMES = [2, 1.5] as const;
const LOW_SHARES = [0.75, 0.85] as const;

/** A meter's lowest and highest total in each quarter of an hour that has one, oldest first. */
export interface MeterHistory {
  sensorId: string;
  timeZone: string;
  quarters: readonly { at: number; min: number; max: number }[];
}

interface Flow {
  from: number;
  to: number;
  litres: number;
}

type Totals = Record<'min' | 'max', number>;

/** Null where the total fell: it was reset or has wrapped. That is no flow, and no standstill either. */
export function litresSince(before: Totals | undefined, { min, max }: Totals): number | null {
  const start = before?.max ?? min;
  return min < start ? null : max - start;
}

function flowsOf(quarters: MeterHistory['quarters'], until: number): Flow[] {
  return quarters.flatMap((quarter, place) => {
    const before = quarters[place - 1];
    const from = before ? before.at + QUARTER_MS : quarter.at;
    const to = Math.min(quarter.at + QUARTER_MS, until);
    const litres = litresSince(before, quarter);
    return litres === null || to <= from ? [] : [{ from, to, litres }];
  });
}

function sumOver(
  flows: readonly Flow[],
  from: number,
  to: number,
): { litres: number; share: number } {
  let [litres, ms] = [0, 0];
  for (const flow of flows) {
    const overlap = Math.max(Math.min(flow.to, to) - Math.max(flow.from, from), 0);
    litres += (flow.litres * overlap) / (flow.to - flow.from);
    ms += overlap;
  }
  return { litres, share: ms / (to - from) };
}

/** A meter's mean over a time. Null unless most of that was metered. */
export function litresADay(
  quarters: MeterHistory['quarters'],
  from: number,
  until: number,
): number | null {
  const { litres, share } = sumOver(flowsOf(quarters, until), from, until);
  return share >= MIN_METERED_SHARE ? (litres / share / (until - from)) * DAY_MS : null;
}

/** Whether that alarm is open for this very meter. Another in the house may well stand idle. */
function isRaisedBy({ open }: HouseState, sensorId: string, kind: WaterTrouble['kind']): boolean {
  return open[kind]?.sensors?.some(({ id }) => id === sensorId) ?? false;
}

function troubleOf(
  all: readonly Flow[],
  at: number,
  midnights: readonly number[],
  isOpen: (kind: WaterTrouble['kind']) => boolean,
): WaterTrouble | undefined {
  const flows = all.filter(({ from, to }) => to - from <= MAX_GAP_MS);
  const drunk = (to: number, ms: number): number => {
    const { litres, share } = sumOver(ms < DAY_MS / 2 ? flows : all, to - ms, to);
    return share >= MIN_METERED_SHARE ? litres / share : Number.NaN;
  };
  const days = COMPARED_DAYS.map((back) => at - back * DAY_MS).filter(
    (then) => drunk(then + DAY_MS / 2, DAY_MS) >= MIN_DAILY_LITRES,
  );
  const usual = (ms: number): number[] =>
    days.map((then) => drunk(then, ms)).filter(Number.isFinite);
  const meanHour = drunk((days[0] ?? at) + DAY_MS / 2, DAY_MS) / 24;

  const least = Math.min(...usual(STOPPED_FOR_MS));
  const isDrinkingHour =
    Number.isFinite(least) && least >= Math.max(MIN_USUAL_LITRES, meanHour * DRINKING_SHARE);
  // Night does not end it, nor does a gap in the meter's record: only water does.
  const hasStopped = isOpen('water_stopped')
    ? sumOver(all, at - STOPPED_FOR_MS, at).litres === 0
    : isDrinkingHour && drunk(at, STOPPED_FOR_MS) === 0;
  if (hasStopped)
    return { kind: 'water_stopped', litres: 0, usual: Number.isFinite(least) ? least : 0 };

  const [hour, most] = [drunk(at, HOUR_MS), Math.max(...usual(HOUR_MS))];
  const isLeak = hour - most >= Math.max(MIN_USUAL_LITRES, meanHour * LEAK_SHARE);
  if (Number.isFinite(most) && isLeak && hour > most * HIGH_TIMES[isOpen('water_high') ? 1 : 0]) {
    return { kind: 'water_high', litres: hour, usual: most };
  }

  const [today = 0, yesterday = 0] = midnights;
  const [recent, before, calendar] = [
    drunk(at, DAY_MS),
    drunk(at - DAY_MS, DAY_MS),
    drunk(yesterday, DAY_MS),
  ];
  if (before >= MIN_DAILY_LITRES && recent <= before * LOW_SHARES[isOpen('water_low') ? 1 : 0]) {
    return { kind: 'water_low', litres: recent, usual: before };
  }
  const last = drunk(today, DAY_MS);
  const isStillLow =
    calendar >= MIN_DAILY_LITRES &&
    last <= calendar * LOW_SHARES[0] &&
    recent <= calendar * LOW_SHARES[1];
  return isStillLow ? { kind: 'water_low', litres: last, usual: calendar } : undefined;
}

/** Works out the meter's totals and its trouble, as of its newest value. */
export function readMeter(
  { state, rules, now }: HouseStep,
  { sensorId, timeZone, quarters }: MeterHistory,
  at: number,
): void {
  const clock = clockOf(timeZone);
  const date = new Date(clock(at)).toISOString().slice(0, 10);
  const [until = 0, ...midnights] = [1, 0, -1].map((days) => startOfDay(clock, date, days));
  const [today = 0, yesterday = 0] = midnights;
  const flows = flowsOf(quarters, at);
  const whole = sumOver(flows, yesterday, today);
  // Another flock's thirst says nothing of this one's.
  const since = flockDayAt(rules.stays, now) && rules.stays.find((stay) => stay.until > now)?.from;
  const meter: MeterState = {
    at,
    until,
    today: sumOver(flows, today, until).litres,
    yesterday: whole.share > 0.95 ? whole.litres : null,
    trouble: troubleOf(
      flows.filter(({ from }) => from >= (since ?? 0)),
      at,
      midnights,
      (kind) => isRaisedBy(state, sensorId, kind),
    ),
  };
  state.meters = { ...state.meters, [sensorId]: meter };
}

const SEVERITIES = {
  water_stopped: 'critical',
  water_high: 'warning',
  water_low: 'warning',
} as const;

export function judgeWater(step: HouseStep, probes: readonly Probe[]): void {
  const { state, rules } = step;
  const meters = probes.filter((probe) => isJudged(probe) && state.meters?.[probe.sensor.id]);
  for (const kind of ['water_stopped', 'water_high', 'water_low'] as const) {
    const troubled = meters.flatMap((probe) => {
      const trouble = state.meters?.[probe.sensor.id]?.trouble;
      return trouble?.kind === kind && (probe.isFresh || isRaisedBy(state, probe.sensor.id, kind))
        ? [{ probe, ...trouble }]
        : [];
    });
    const [first] = troubled;
    if (!first) {
      if (meters.length > 0) recover(step, kind, 'water_usual');
      else resolve(step, kind, 'not_fitted');
      continue;
    }
    raise(step, kind, {
      severity: SEVERITIES[kind],
      sensors: troubled.map(({ probe }) => toAlarmSensor(probe, rules, null)),
      by: first.probe.device.number,
      value: Math.round(first.litres),
      threshold: Math.round(first.usual),
    });
  }
}

/** Over the house's meters, once each has been read today. */
export function waterOf(
  { meters }: HouseState,
  probes: readonly Probe[],
  now: number,
): House['water'] {
  const all = probes.filter(isJudged).flatMap(({ sensor }) => meters?.[sensor.id] ?? []);
  if (all.length === 0 || all.some(({ until }) => until <= now)) return undefined;
  const total = (of: (meter: MeterState) => number | null): number =>
    Math.round(all.reduce((sum, meter) => sum + (of(meter) ?? Number.NaN), 0));
  const yesterday = total((meter) => meter.yesterday);
  return {
    today: total((meter) => meter.today),
    yesterday: Number.isNaN(yesterday) ? null : yesterday,
  };
}
