import {
  ALARM_KINDS,
  type AlarmKind,
  isLimitAlarm,
  LIMIT_ALARMS,
  WORSE_BY,
} from '../codes/alarm-kinds';
import { difference } from '../metrics/metrics';
import { MINUTE_MS } from '../time/durations';
import { isOutranked } from './limit-alarms';
import type { WatchState } from './watch-state';
import { soundAgain, type WatchStep } from './watch-step';

const ACKNOWLEDGEMENT_HOLDS_MS = 45 * MINUTE_MS;

function lastValueOf(state: WatchState, kind: AlarmKind): number | null {
  if (!isLimitAlarm(kind)) return null;
  return state.sensors[LIMIT_ALARMS[kind].metric]?.lastGoodValue ?? null;
}

function hasWorsened(kind: AlarmKind, before: number | null, value: number | null): boolean {
  if (!isLimitAlarm(kind) || before === null || value === null) return false;
  const { metric, side } = LIMIT_ALARMS[kind];
  const worseBy = side === 'above' ? difference(value, before) : difference(before, value);
  return worseBy >= (WORSE_BY[metric] ?? Number.POSITIVE_INFINITY);
}

/** Remembers how bad things were when a person answered. */
export function noteAcknowledgement({ state, now }: WatchStep, kind: AlarmKind): void {
  const open = state.open[kind];
  const acknowledged = { at: now, value: lastValueOf(state, kind) };
  if (open) state.open[kind] = { ...open, acknowledged };
}

export function acknowledgementEnds(state: WatchState): number[] {
  return Object.values(state.open).flatMap(({ acknowledged }) =>
    acknowledged ? [acknowledged.at + ACKNOWLEDGEMENT_HOLDS_MS] : [],
  );
}

/** An answer holds only while things get no worse, and not for ever. */
export function judgeAcknowledgements(step: WatchStep): void {
  for (const kind of ALARM_KINDS) {
    const acknowledged = step.state.open[kind]?.acknowledged;
    if (!acknowledged || (isLimitAlarm(kind) && isOutranked(step, kind))) continue;
    const value = lastValueOf(step.state, kind);
    if (hasWorsened(kind, acknowledged.value, value)) {
      soundAgain(step, kind, 'worsened', value);
    } else if (step.now - acknowledged.at >= ACKNOWLEDGEMENT_HOLDS_MS) {
      soundAgain(step, kind, 'still_open', value);
    }
  }
}
