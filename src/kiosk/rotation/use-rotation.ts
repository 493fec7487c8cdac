import { useEffect, useReducer } from 'react';
import { MINUTE_MS, SECOND_MS } from '../../domain/time/durations';
import { type Programme, type Rotation, type RotationEvent, rotate, START } from './rotation';

export const HOLD_MS: number = MINUTE_MS;
const HOLD_PAGE_MS = 10 * SECOND_MS;
/** However long a slide is set to stay, an unanswered alarm is never away for longer. */
const MAX_TURN_IN_ALARM_MS = 30 * SECOND_MS;
const PAUSE_MS = 2 * MINUTE_MS;

/** The time until something else is shown. A new key is a new wait. */
export interface Wait {
  key: string;
  ms: number;
}

export interface RunningRotation {
  rotation: Rotation;
  /** Null while paused. */
  wait: Wait | null;
  send: (event: RotationEvent) => void;
}

function useTimer(wait: Wait | null, event: RotationEvent, send: RunningRotation['send']): void {
  const { key, ms } = wait ?? {};
  useEffect(() => {
    if (key === undefined) return;
    const timer = setTimeout(send, ms, event);
    return () => clearTimeout(timer);
  }, [key, ms, event, send]);
}

/** Runs the rotation by the clock alone, so that nothing a slide waits for can delay the next. */
export function useRotation(programme: Programme, slideMs: number): RunningRotation {
  const [rotation, send] = useReducer(
    (before: Rotation, event: RotationEvent) => rotate(before, event, programme),
    START,
  );
  const { takeOver, isPaused } = rotation;
  const longestMs = programme.hasUrgentAlarm ? MAX_TURN_IN_ALARM_MS : slideMs;
  const turnMs = takeOver === 'holding' ? HOLD_PAGE_MS : Math.min(slideMs, longestMs);
  const turn = { key: `turn ${rotation.turn}`, ms: turnMs };
  const hold = takeOver === 'holding' ? { key: `hold ${rotation.holds}`, ms: HOLD_MS } : null;

  useTimer(isPaused ? null : turn, hold ? 'next_alarms' : 'time_up', send);
  useTimer(isPaused ? null : hold, 'take_over_ends', send);
  useTimer(isPaused ? { ...turn, ms: PAUSE_MS } : null, 'toggle_pause', send);

  const isSettled = takeOver !== null && !programme.hasUrgentAlarm;
  useEffect(() => {
    if (isSettled) send('take_over_ends');
  }, [isSettled]);

  return { rotation, wait: isPaused ? null : (hold ?? turn), send };
}
