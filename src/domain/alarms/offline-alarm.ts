import { SECOND_MS, toIso } from '../time/durations';
import { MAX_LEAD_MS } from '../time/timestamps';
import { connectionOf, deviceWaitMs, deviceWindowMs, newestReadingAt } from './device-condition';
import type { DeviceRules, DeviceState } from './watch-state';
import { type DeviceStep, raise, resolve } from './watch-step';

export function silenceStart(state: DeviceState): number | null {
  return newestReadingAt(state) ?? state.firstCallAt;
}

/** When silence becomes an alarm. Null while the device has never called. */
export function offlineAlarmDueAt(state: DeviceState, rules: DeviceRules): number | null {
  const since = silenceStart(state);
  if (since === null) return null;
  // A device whose very first readings are old may be sending a backlog.
  const start = Math.max(since, state.firstCallAt ?? 0);
  return Math.max(start + deviceWaitMs(state, rules), state.excusedUntil ?? 0);
}

/** A device that calls and yet has no fresh reading is dating its readings wrongly. */
function wrongClockSeconds({ state, rules }: DeviceStep): number | undefined {
  const offset = state.clockOffsetMs;
  const isWrong = offset > MAX_LEAD_MS || -offset >= deviceWindowMs(state, rules);
  return isWrong ? Math.round(offset / SECOND_MS) : undefined;
}

/** Raises the alarm when it is due. Only `noteReconnection` ends it. */
export function judgeSilence(step: DeviceStep): void {
  const { state, rules, now } = step;
  const dueAt = offlineAlarmDueAt(state, rules);
  if (dueAt === null || now < dueAt) return;

  // What the open alarm says is kept, so that each wrong call does not reword it.
  const known = state.open.device_offline?.details;
  const clockOffset = known?.clock_offset_seconds ?? wrongClockSeconds(step);
  // It lies ahead only when our own clock has been set back.
  const knownSince = Date.parse(known?.silent_since ?? '');
  const details = {
    silent_since: toIso(knownSince <= now ? knownSince : Math.min(silenceStart(state) ?? now, now)),
    ...(clockOffset !== undefined && { clock_offset_seconds: clockOffset }),
  };
  raise(step, 'device_offline', { severity: 'critical', details });
}

/** Ends the alarm if the device is inside its window. */
export function noteReconnection(step: DeviceStep): void {
  if (connectionOf(step.state, step.rules, step.now) !== 'online') return;
  step.state.excusedUntil = null;
  resolve(step, 'device_offline', 'reconnected');
}
