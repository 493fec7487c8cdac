import { flockLimits } from '../flocks/limits-at';
import { type FlockDay, flockDayAt } from '../flocks/stays';
import { difference } from '../metrics/metrics';
import { MINUTE_MS } from '../time/durations';
import { isJudged, type Probe, toAlarmSensor } from './probes';
import type { Sample } from './watch-state';
import { type HouseStep, raise, recover, resolve, setInsideSince } from './watch-step';

/** Heaters that bring a cool house back to its target climb just as fast, and overshoot a little. */
const OVERSHOOT_DEGREES = 2;
/** The climb is over when it has slowed to this share of what raises the alarm. */
const ENDS_AT_SHARE = 1 / 3;
const SAMPLES_A_WINDOW = 10;

/** Those of the window and the last before it, thinned so that a quick device stores no more. */
function remember(samples: readonly Sample[], sample: Sample, windowMs: number): Sample[] {
  const [at] = sample;
  const past = samples.filter(([time]) => time < at);
  const kept = past.filter((_, index) => (past[index + 1]?.[0] ?? at) > at - windowMs);
  const isDue = kept.every(([time]) => at - time >= windowMs / SAMPLES_A_WINDOW);
  return isDue ? [...kept, sample] : kept;
}

/** Over the window's lowest. Its start is read off the line between the samples on either side. */
function riseOver(samples: readonly Sample[], [at, value]: Sample, windowMs: number): number {
  const start = at - windowMs;
  const values = samples.map(([time, then], index) => {
    const [nextTime, next] = samples[index + 1] ?? [at, value];
    return time >= start ? then : then + ((next - then) * (start - time)) / (nextTime - time);
  });
  return difference(value, Math.min(value, ...values));
}

function watchedDay({ rules, now }: HouseStep): FlockDay | null {
  const today = flockDayAt(rules.stays, now);
  return today?.flock.alarms.riseDegrees ? today : null;
}

function raiserOf({ state }: HouseStep, probes: readonly Probe[]): Probe | undefined {
  const id = state.open.temperature_rise?.sensors?.[0]?.id;
  return probes.find((probe) => probe.sensor.id === id && isJudged(probe));
}

/** With no flock to ask for it, or no probe to end it, there is no such alarm. */
export function dropUnwantedRise(step: HouseStep, probes: readonly Probe[]): void {
  if (!raiserOf(step, probes)) resolve(step, 'temperature_rise', 'not_fitted');
  if (watchedDay(step)) return;
  step.state.temperatures = undefined;
  resolve(step, 'temperature_rise', 'limits_changed');
}

/** Each probe climbs by itself. The alarm warns of the high limit, so is not raised after that one. */
export function judgeRise(
  step: HouseStep,
  probes: readonly Probe[],
  heard: readonly Probe[],
): void {
  const today = watchedDay(step);
  if (!today) return;
  const { state, at } = step;
  const { alarms } = today.flock;
  const windowMs = alarms.riseMinutes * MINUTE_MS;
  const climbs = heard.flatMap((probe) => {
    const { id, metric } = probe.sensor;
    const value = probe.live?.value ?? null;
    if (metric !== 'temperature' || value === null) return [];
    const samples = remember(state.temperatures?.[id] ?? [], [at, value], windowMs);
    state.temperatures = { ...state.temperatures, [id]: samples };
    const rise = riseOver(samples, [at, value], windowMs);
    return [{ probe, value, rise, share: rise / (alarms.riseDegrees ?? 0) }];
  });

  if (state.open.temperature_rise) {
    const own = climbs.find(({ probe }) => probe === raiserOf(step, probes));
    if (!own) return;
    const isInside = own.value <= flockLimits(alarms, today.target).temperatureHigh;
    if (isInside && own.share <= ENDS_AT_SHARE) recover(step, 'temperature_rise', 'stopped_rising');
    else setInsideSince(step, 'temperature_rise', null);
    return;
  }
  const warmFrom = Math.min(OVERSHOOT_DEGREES, alarms.above / 2);
  const [steepest] = climbs
    .filter(({ share, value }) => share >= 1 && difference(value, today.target) >= warmFrom)
    .sort((a, b) => b.rise - a.rise);
  if (!steepest || state.open.temperature_high) return;
  const { probe, value, rise } = steepest;
  raise(step, 'temperature_rise', {
    severity: 'critical',
    value,
    details: { rise: { degrees: Math.round(rise * 10) / 10, minutes: alarms.riseMinutes } },
    sensors: [toAlarmSensor(probe, step.rules, value)],
    by: probe.device.number,
  });
}
