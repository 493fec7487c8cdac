import { flockLimits } from '../flocks/limits-at';
import { type FlockDay, flockDayAt } from '../flocks/stays';
import { difference } from '../metrics/metrics';
import { MINUTE_MS } from '../time/durations';
import type { Sample } from './watch-state';
import { raise, recover, resolve, setInsideSince, type WatchStep } from './watch-step';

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

function watchedDay({ rules, now }: WatchStep): FlockDay | null {
  const today = flockDayAt(rules.stays, now);
  return today?.flock.alarms.riseDegrees && !rules.notFitted.includes('temperature') ? today : null;
}

/** With no flock to ask for it, there is no such alarm and nothing is remembered for it. */
export function dropUnwantedRise(step: WatchStep): void {
  if (watchedDay(step)) return;
  step.state.temperatures = undefined;
  const isFitted = !step.rules.notFitted.includes('temperature');
  resolve(step, 'temperature_rise', isFitted ? 'limits_changed' : 'not_fitted');
}

/** Takes a good temperature. The alarm warns of the high limit, so is not raised after that one. */
export function judgeRise(step: WatchStep, sample: Sample): void {
  const today = watchedDay(step);
  if (!today) return;
  const { state } = step;
  const { alarms } = today.flock;
  const [, value] = sample;
  const windowMs = alarms.riseMinutes * MINUTE_MS;
  state.temperatures = remember(state.temperatures ?? [], sample, windowMs);
  const rise = riseOver(state.temperatures, sample, windowMs);
  const share = rise / (alarms.riseDegrees ?? 0);

  if (state.open.temperature_rise) {
    const isInside = value <= flockLimits(alarms, today.target).temperatureHigh;
    if (isInside && share <= ENDS_AT_SHARE) recover(step, 'temperature_rise', 'stopped_rising');
    else setInsideSince(step, 'temperature_rise', null);
    return;
  }
  const isWarm = difference(value, today.target) >= Math.min(OVERSHOOT_DEGREES, alarms.above / 2);
  if (share < 1 || !isWarm || state.open.temperature_high) return;
  const details = { rise: { degrees: Math.round(rise * 10) / 10, minutes: alarms.riseMinutes } };
  raise(step, 'temperature_rise', { severity: 'critical', value, details });
}
