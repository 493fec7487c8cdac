import { ALARM_KINDS, type AlarmKind, isLimitAlarm } from '../codes/alarm-kinds';
import { LIMIT_ALARMS } from '../metrics/limits';
import { difference, factsOf } from '../metrics/metrics';
import { MINUTE_MS } from '../time/durations';
import { isOutranked, membersOf } from './limit-alarms';
import type { Probe } from './probes';
import type { Alarms } from './watch-state';
import { type HouseStep, type Step, soundAgain } from './watch-step';

const ACKNOWLEDGEMENT_HOLDS_MS = 45 * MINUTE_MS;

function worstValueOf(
  { state }: HouseStep,
  kind: AlarmKind,
  probes: readonly Probe[],
): number | null {
  return isLimitAlarm(kind) ? (membersOf(state, kind, probes)[0]?.value ?? null) : null;
}

function hasWorsened(kind: AlarmKind, before: number | null, value: number | null): boolean {
  if (!isLimitAlarm(kind) || before === null || value === null) return false;
  const { metric, side } = LIMIT_ALARMS[kind];
  const worseBy = side === 'above' ? difference(value, before) : difference(before, value);
  return worseBy >= (factsOf(metric).worseBy ?? Number.POSITIVE_INFINITY);
}

/** Remembers how bad things were when a person answered. `device` is the one that raised it. */
export function noteAcknowledgement(
  house: HouseStep,
  probes: readonly Probe[],
  kind: AlarmKind,
  device: number | null,
): void {
  const acknowledged = { at: house.now, value: worstValueOf(house, kind, probes) };
  for (const { state } of [house, ...house.devices.filter((step) => step.device === device)]) {
    const open = state.open[kind];
    if (open) state.open[kind] = { ...open, acknowledged };
  }
}

export function acknowledgementEnds({ open }: Alarms): number[] {
  return Object.values(open).flatMap(({ acknowledged }) =>
    acknowledged ? [acknowledged.at + ACKNOWLEDGEMENT_HOLDS_MS] : [],
  );
}

/** An answer holds only while things get no worse, and not for ever. */
export function judgeAcknowledgements(house: HouseStep, probes: readonly Probe[]): void {
  const steps: Step[] = [house, ...house.devices];
  for (const step of steps) {
    for (const kind of ALARM_KINDS) {
      const acknowledged = step.state.open[kind]?.acknowledged;
      if (!acknowledged || (isLimitAlarm(kind) && isOutranked(house, kind))) continue;
      const value = worstValueOf(house, kind, probes);
      if (hasWorsened(kind, acknowledged.value, value)) {
        soundAgain(step, kind, 'worsened', value);
      } else if (step.now - acknowledged.at >= ACKNOWLEDGEMENT_HOLDS_MS) {
        soundAgain(step, kind, 'still_open', value);
      }
    }
  }
}
