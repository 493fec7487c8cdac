/**
 * Which silences are one outage. Devices that lose power together raise their alarms minutes apart,
 * each after its own window, so what unites them is that none was heard after the same moment.
 */
import { deviceIntervalMs, deviceWindowMs } from '../alarms/device-condition';
import { offlineAlarmDueAt, silenceStart } from '../alarms/offline-alarm';
import { type DeviceRules, deviceStateOf, type HouseState } from '../alarms/watch-state';
import type { Alert } from '../api/alerts';
import { MINUTE_MS, SECOND_MS } from '../time/durations';
import { MAX_LEAD_MS } from '../time/timestamps';
import { silentSince } from './first-notice';

/** Houses that are lost within this time of each other were lost together. */
const TOGETHER_MS = 30 * SECOND_MS;
const MIN_JITTER_MS = 2 * SECOND_MS;
const JITTER_SHARE = 0.1;
const BOOT_MS = MINUTE_MS;
const MIN_RETURN_WAIT_MS = 5 * MINUTE_MS;

export type NamedDevice = Pick<Alert, 'device_id' | 'device_name' | 'house_id' | 'house_name'>;

/** When a device was last heard, and what follows if it is not heard again. */
export interface Pulse extends NamedDevice {
  device_id: string;
  device_name: string;
  /** It has an offline alarm. */
  isOffline: boolean;
  heardAt: number;
  usualMs: number;
  alarmAt: number;
  /** It has no offline alarm, and its house is not empty or paused. */
  canAlarm: boolean;
}

export interface Outage {
  id: string;
  /** A device that was heard after this is no part of it. */
  beganBy: number;
  /** Its offline alarms, oldest first. */
  alarms: [Alert, ...Alert[]];
}

export function pulseOf(
  named: Pick<Pulse, keyof NamedDevice>,
  house: HouseState,
  rules: DeviceRules,
): Pulse | null {
  const state = deviceStateOf(house, rules.number);
  const heardAt = silenceStart(state);
  const alarmAt = offlineAlarmDueAt(state, rules);
  if (heardAt === null || alarmAt === null) return null;
  const usualMs = deviceIntervalMs(state) ?? deviceWindowMs(state, rules) / 2;
  const isOffline = state.open.device_offline !== undefined;
  return { ...named, heardAt, usualMs, alarmAt, isOffline, canAlarm: !house.quiet && !isOffline };
}

const raisedAt = (alarm: Alert): number => Date.parse(alarm.timestamp);
const isOpen = (alarm: Alert): boolean => alarm.resolved_at === null;
export const hasWrongClock = (alarm: Alert): boolean =>
  alarm.details.clock_offset_seconds !== undefined;

function overdueAt({ heardAt, usualMs }: Pick<Pulse, 'heardAt' | 'usualMs'>): number {
  return heardAt + usualMs + Math.max(MIN_JITTER_MS, usualMs * JITTER_SHARE);
}

/** A device that has its power back says so only at its next report. */
function returnWaitMs(usualMs: number): number {
  return Math.max(MIN_RETURN_WAIT_MS, usualMs + BOOT_MS);
}

function lastEndOf({ alarms }: Outage): number | null {
  const ends = alarms.flatMap(({ resolved_at }) => (resolved_at ? Date.parse(resolved_at) : []));
  return ends.length > 0 ? Math.max(...ends) : null;
}

function answeredAt({ alarms }: Outage): number {
  return Math.min(...alarms.flatMap(({ acknowledged_at: at }) => (at ? Date.parse(at) : [])));
}

/** Whoever answered the outage has also answered for an alarm that joined it later. */
export function isCovered(alarm: Alert, outage: Outage | undefined): boolean {
  return outage !== undefined && answeredAt(outage) < raisedAt(alarm);
}

export function beginOutage(id: string, alarm: Alert, pulse: Pulse | undefined): Outage {
  const lostBy = silentSince(alarm) + (pulse?.usualMs ?? 0);
  return { id, beganBy: Math.min(raisedAt(alarm), lostBy + TOGETHER_MS), alarms: [alarm] };
}

export function belongsTo(outage: Outage, alarm: Alert, pulse: Pulse | undefined): boolean {
  const { alarms, beganBy } = outage;
  const [first] = alarms;
  const heardAt = silentSince(alarm);
  if (!pulse || heardAt > beganBy || hasWrongClock(alarm) !== hasWrongClock(first)) return false;
  // The clock has been set back since it began, so its times say nothing of this one.
  if (raisedAt(alarm) + TOGETHER_MS < beganBy) return false;
  if (alarms.some(({ device_id }) => device_id === alarm.device_id)) return false;
  // Its window does not explain so late an alarm: it was paused, and its silence is news.
  const latestAlarmAt = raisedAt(first) + pulse.alarmAt - pulse.heardAt + TOGETHER_MS;
  if (raisedAt(alarm) > latestAlarmAt) return false;

  const dueAt = overdueAt({ heardAt, usualMs: pulse.usualMs });
  // An answer about one house alone says nothing of another.
  if (alarms.length === 1 && answeredAt(outage) < dueAt) return false;
  const lastEnd = lastEndOf(outage);
  if (lastEnd === null || alarms.some(isOpen)) return true;
  // All are back, but the all-clear is still waiting for this one.
  return dueAt < lastEnd && raisedAt(alarm) < lastEnd + returnWaitMs(pulse.usualMs);
}

/** Not heard since it began, and with no alarm yet. */
function unheardOf({ alarms, beganBy }: Outage, pulses: readonly Pulse[]): Pulse[] {
  if (hasWrongClock(alarms[0])) return [];
  const members = new Set(alarms.map(({ device_id }) => device_id));
  return pulses.filter(
    ({ canAlarm, heardAt, device_id }) => canAlarm && heardAt <= beganBy && !members.has(device_id),
  );
}

/** Those that have missed a report since it began, and have no alarm yet. */
export function overdueOf(outage: Outage, pulses: readonly Pulse[], now: number): Pulse[] {
  return unheardOf(outage, pulses).filter((pulse) => now > overdueAt(pulse));
}

/** Whether a message at `deadline` would know of more houses than one now. */
export function mayGrow(
  outage: Outage,
  pulses: readonly Pulse[],
  now: number,
  deadline: number,
): boolean {
  return unheardOf(outage, pulses).some((pulse) => {
    if (now > overdueAt(pulse)) return pulse.alarmAt <= deadline;
    return pulse.heardAt <= outage.beganBy - TOGETHER_MS && overdueAt(pulse) < deadline;
  });
}

/** When the all-clear stops waiting for the rest. Null until one of its alarms has ended. */
export function allClearAt(outage: Outage, pulses: readonly Pulse[], now: number): number | null {
  const lastEnd = lastEndOf(outage);
  if (lastEnd === null) return null;
  const away = new Set(outage.alarms.filter(isOpen).map(({ device_id }) => device_id));
  const awaited = [
    ...pulses.filter(({ device_id }) => away.has(device_id)),
    ...overdueOf(outage, pulses, now),
  ];
  const wasClockSetBack = lastEnd > now + MAX_LEAD_MS;
  if (awaited.length === 0 || wasClockSetBack) return now;
  return lastEnd + Math.max(...awaited.map(({ usualMs }) => returnWaitMs(usualMs)));
}
