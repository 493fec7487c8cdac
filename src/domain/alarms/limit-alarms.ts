/** One excursion of a house is one alarm. It lasts until each sensor that passed the limit is back. */
import { watchedLimits } from '../flocks/limits-at';
import { flockDayAt } from '../flocks/stays';
import { LIMIT_ALARM_KINDS, LIMIT_ALARMS, type LimitAlarmKind } from '../metrics/limits';
import { average, difference, factsOf } from '../metrics/metrics';
import { MINUTE_MS, SECOND_MS } from '../time/durations';
import { freshValue, isJudged, type Probe, toAlarmSensor, weatherOf } from './probes';
import type { HouseRules, HouseState } from './watch-state';
import { type HouseStep, raise, recover, resolve, setInsideSince, soundAgain } from './watch-step';

const END_AFTER_INSIDE_MS = 30 * MINUTE_MS;

/** A sensor of an excursion, by its last good value: one that dies while too hot stays too hot. */
interface Member extends Probe {
  value: number;
}

/** Positive when the value is past the limit. */
function excessOf({ limits }: HouseStep, kind: LimitAlarmKind, value: number): number {
  const { limit, side } = LIMIT_ALARMS[kind];
  const threshold = limits[limit] ?? null;
  if (threshold === null) return Number.NEGATIVE_INFINITY;
  return side === 'above' ? difference(value, threshold) : difference(threshold, value);
}

/** The worst first. */
export function membersOf(
  state: HouseState,
  kind: LimitAlarmKind,
  probes: readonly Probe[],
): Member[] {
  const past = state.past[kind];
  if (!past) return [];
  const sign = LIMIT_ALARMS[kind].side === 'above' ? 1 : -1;
  return probes
    .filter((probe) => probe.sensor.id in past && isJudged(probe))
    .map((probe) => ({ ...probe, value: probe.live?.lastGoodValue ?? past[probe.sensor.id] ?? 0 }))
    .sort((a, b) => sign * (b.value - a.value));
}

/** A flock's delay stands in for the house's own. */
export function delaySecondsAt(rules: HouseRules, now: number): number {
  return (flockDayAt(rules.stays, now)?.flock.alarms ?? rules).alarmDelaySeconds;
}

export function delayEndsAt(rules: HouseRules, outsideSince: number, now: number): number {
  return outsideSince + delaySecondsAt(rules, now) * SECOND_MS;
}

/** A flock's delay forgives a door left ajar, and not a value this far past its limit. */
function skipsDelay(step: HouseStep, kind: LimitAlarmKind, value: number): boolean {
  const far = factsOf(LIMIT_ALARMS[kind].metric).worseBy ?? Number.POSITIVE_INFINITY;
  return excessOf(step, kind, value) >= far && flockDayAt(step.rules.stays, step.now) !== null;
}

export function isOutranked({ state }: HouseStep, kind: LimitAlarmKind): boolean {
  const graver = LIMIT_ALARMS[kind].outrankedBy;
  return graver !== undefined && state.open[graver] !== undefined;
}

/** No ventilation makes a house cooler than the day. Without a fresh outside value, the plain limit holds. */
function isOnlyTheWeather({ state, rules, now }: HouseStep, value: number): boolean {
  const today = flockDayAt(rules.stays, now);
  const offset = today?.flock.alarms.hotWeatherOffset ?? null;
  if (!today || offset === null) return false;
  const stations = [{ state, rules }, ...(rules.stations ?? [])];
  const fresh = stations.flatMap((station) => weatherOf(station, now));
  const outside = fresh.length > 0 ? average(fresh) : Number.NEGATIVE_INFINITY;
  return (
    outside > today.target &&
    difference(value, outside) < offset &&
    value < today.flock.alarms.hotWeatherCeiling
  );
}

/** An unsteady alarm stands in for the new ones that it spares, so it sounds when they would matter. */
function followUnsteady(step: HouseStep, kind: LimitAlarmKind, value: number): void {
  const open = step.state.open[kind];
  if (!open?.details.unsteady) return;
  const { worseBy = Number.POSITIVE_INFINITY } = factsOf(LIMIT_ALARMS[kind].metric);
  const excess = excessOf(step, kind, value);
  if (excess < (open.soundedExcess ?? Number.NEGATIVE_INFINITY) + worseBy) return;
  step.state.open[kind] = { ...open, soundedExcess: excess };
  if (open.soundedExcess !== undefined) soundAgain(step, kind, 'worsened', value);
}

/** Raises the alarm once its delay is over, and keeps an open one's sensors up to date. */
function noteOutside(
  step: HouseStep,
  kind: LimitAlarmKind,
  members: readonly Member[],
  at: number,
): void {
  const { state, rules } = step;
  const [worst] = members;
  if (!worst) return;
  if (!state.open[kind]) {
    const since = state.outsideSince[kind] ?? at;
    state.outsideSince[kind] = since;
    const isWaiting =
      at < delayEndsAt(rules, since, step.now) && !skipsDelay(step, kind, worst.value);
    if (isWaiting || isOutranked(step, kind)) return;
    delete state.outsideSince[kind];
    const past = members.filter(({ value }) => excessOf(step, kind, value) > 0);
    state.past[kind] = Object.fromEntries(past.map(({ sensor, value }) => [sensor.id, value]));
  }
  const { limit, side } = LIMIT_ALARMS[kind];
  // Once critical it stays so, or it would sound again each time that it crossed the line.
  const isMild =
    kind === 'temperature_high' &&
    state.open[kind]?.severity !== 'critical' &&
    isOnlyTheWeather(step, worst.value);
  const severity = isMild ? 'warning' : LIMIT_ALARMS[kind].severity;
  const details = isMild ? { hot_weather: isMild } : {};
  const sign = side === 'above' ? 1 : -1;
  const sensors = members
    .map((member) => toAlarmSensor(member, rules, state.past[kind]?.[member.sensor.id] ?? null))
    .filter(({ value }) => value !== null)
    .sort((a, b) => sign * ((b.value ?? 0) - (a.value ?? 0)) || a.id.localeCompare(b.id));
  const threshold = step.limits[limit] ?? undefined;
  raise(step, kind, {
    severity,
    details,
    sensors,
    by: worst.device.number,
    value: worst.value,
    threshold,
  });
  followUnsteady(step, kind, worst.value);
}

function noteInside(step: HouseStep, kind: LimitAlarmKind, value: number, at: number): void {
  const { endMargin = 0 } = factsOf(LIMIT_ALARMS[kind].metric);
  delete step.state.outsideSince[kind];
  const open = step.state.open[kind];
  const since = open?.insideSince ?? at;
  if (open?.acknowledged && open.details.unsteady) {
    // The answer was to heat that has gone, so it does not cover the next.
    step.state.open[kind] = { ...open, soundedExcess: 0 };
  }
  if (open?.details.unsteady) recover({ ...step, at }, kind, 'stayed_inside');
  else if (-excessOf(step, kind, value) >= endMargin) recover(step, kind, 'back_inside');
  else if (at - since >= END_AFTER_INSIDE_MS) resolve(step, kind, 'stayed_inside');
  else setInsideSince(step, kind, since);
  if (!step.state.open[kind]) delete step.state.past[kind];
}

function forget({ state }: HouseStep, kind: LimitAlarmKind): void {
  delete state.outsideSince[kind];
  delete state.past[kind];
}

/** Time without a value is not time inside the limit. */
export function interruptRecovery(step: HouseStep, sensorId: string): void {
  for (const kind of LIMIT_ALARM_KINDS) {
    if (sensorId in (step.state.past[kind] ?? {})) setInsideSince(step, kind, null);
  }
}

/** `heard` are those of the house's `probes` whose good values are to be judged, all at once. */
export function judgeLimits(
  step: HouseStep,
  probes: readonly Probe[],
  heard: readonly Probe[],
): void {
  if (step.quiet) return;
  const { state } = step;
  for (const kind of LIMIT_ALARM_KINDS) {
    const { metric } = LIMIT_ALARMS[kind];
    let at: number | undefined;
    for (const { sensor, live } of heard) {
      if (sensor.metric !== metric || live?.value == null) continue;
      const isPast = excessOf(step, kind, live.value) > 0;
      if (isPast) state.past[kind] = { [sensor.id]: live.value, ...state.past[kind] };
      if (state.past[kind]?.[sensor.id] !== undefined) at = Math.max(at ?? live.at, live.at);
    }
    const members = at === undefined ? [] : membersOf(state, kind, probes);
    const [worst] = members;
    if (!worst || at === undefined) continue;
    if (excessOf(step, kind, worst.value) > 0) noteOutside(step, kind, members, at);
    else noteInside(step, kind, worst.value, at);
  }
}

/**
 * Values that are still fresh may be at odds with the alarms: a day has turned, or a pause ended.
 * And a delay runs out by the clock, so that a sensor that dies while too hot cannot cancel it.
 */
export function judgeStandingValues(step: HouseStep, probes: readonly Probe[]): void {
  const fresh = probes.filter((probe) => isJudged(probe) && freshValue(probe) !== null);
  judgeLimits(step, probes, fresh);
  for (const kind of LIMIT_ALARM_KINDS) {
    if (step.state.outsideSince[kind] === undefined) continue;
    const members = membersOf(step.state, kind, probes);
    const isPast = members.some(({ value }) => excessOf(step, kind, value) > 0);
    if (isPast) noteOutside(step, kind, members, step.now);
    else forget(step, kind);
  }
}

/** After a person changed the settings, the sensors or the devices. */
export function rejudgeLimits(step: HouseStep, probes: readonly Probe[], before: HouseRules): void {
  const { state, now } = step;
  const oldLimits = watchedLimits(before, now);
  const fresh = probes.filter((probe) => isJudged(probe) && freshValue(probe) !== null);
  for (const kind of LIMIT_ALARM_KINDS) {
    const { metric, limit } = LIMIT_ALARMS[kind];
    const named = Object.keys(state.past[kind] ?? {});
    const members = membersOf(state, kind, probes);
    const isPast = ({ sensor, live }: Probe): boolean =>
      sensor.metric === metric && excessOf(step, kind, live?.lastGoodValue ?? Number.NaN) > 0;

    for (const id of named.filter((each) => !members.some(({ sensor }) => sensor.id === each))) {
      const { [id]: _, ...others } = state.past[kind] ?? {};
      state.past[kind] = others;
    }
    if (members.some(isPast)) noteOutside(step, kind, members, now);
    else if (fresh.some(isPast)) {
      // A limit that has just been set waits out its whole delay.
      if (!state.open[kind] && !step.quiet) state.outsideSince[kind] ??= now;
    } else if (members.length < named.length) {
      const isHere = probes.some(
        ({ sensor }) => named.includes(sensor.id) && sensor.use !== 'alarm',
      );
      resolve(step, kind, isHere ? 'not_fitted' : 'device_removed');
      forget(step, kind);
    } else if (oldLimits[limit] !== step.limits[limit]) {
      resolve(step, kind, 'limits_changed');
      forget(step, kind);
    }
  }
}
