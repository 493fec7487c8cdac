/** Turns one listener's notices into messages. Houses that fall silent together share one. */
import { deviceIntervalMs, deviceWindowMs } from '../alarms/device-condition';
import { offlineAlarmDueAt, silenceStart } from '../alarms/offline-alarm';
import type { WatchRules, WatchState } from '../alarms/watch-state';
import { SECOND_MS } from '../time';
import { type Decision, decide, type Notice, offlineNoticeAt, type Situation } from './decide';

export const GROUP_WAIT_MS: number = 30 * SECOND_MS;
const LOOK_AGAIN_MS = SECOND_MS;

/** A device that has missed a reading, and has no alarm for it yet. */
export interface Overdue {
  silentSince: number;
  alarmAt: number;
}

/** Read a moment before the notices, so a device may be in both. */
export interface Silences {
  overdue: readonly (Overdue & { device_id: string })[];
  /** The farm's open offline alarms. */
  offline: readonly { device_id: string; raised_at: number }[];
}

export interface Plan<N extends Notice> {
  decisions: Map<N, Decision>;
  /** Each is the notices that go out together, oldest first. */
  messages: [N, ...N[]][];
}

export function overdueOf(state: WatchState, rules: WatchRules, now: number): Overdue | null {
  if (state.quiet) return null;
  const silentSince = silenceStart(state);
  const alarmAt = offlineAlarmDueAt(state, rules);
  if (silentSince === null || alarmAt === null || state.open.device_offline) return null;
  const usualMs = deviceIntervalMs(state) ?? deviceWindowMs(state, rules) / 2;
  return now - silentSince > usualMs ? { silentSince, alarmAt } : null;
}

/** A webhook is told of each alarm's answer and end, so that it can keep its own list. */
function isGrouped({ event, alert }: Notice, { listener }: Situation): boolean {
  if (alert.alert_type !== 'device_offline') return false;
  return listener.kind === 'person' || (event !== 'acknowledged' && event !== 'resolved');
}

function isWorthWaiting(
  group: [Notice, ...Notice[]],
  decisions: Map<Notice, Decision>,
  { listener, now }: Situation,
  { overdue, offline }: Silences,
): boolean {
  const [{ event, alert }] = group;
  const peers = [...decisions]
    .filter(([other]) => other.event === event && other.alert.alert_type === alert.alert_type)
    .map(([, decision]) => decision);
  const readyTimes = peers.flatMap((peer) => (peer.action === 'send' ? peer.readyAt : []));
  const deadline = Math.min(...readyTimes) + GROUP_WAIT_MS;
  if (now >= deadline) return false;

  const inGroup = new Set(group.map((each) => each.alert.device_id));
  const isOther = ({ device_id }: { device_id: string }): boolean => !inGroup.has(device_id);
  if (event === 'resolved') {
    const lostAt = Date.parse(alert.timestamp);
    return offline
      .filter(isOther)
      .some(({ raised_at }) => Math.abs(raised_at - lostAt) <= 2 * GROUP_WAIT_MS);
  }
  if (peers.some((peer) => peer.action === 'hold' && peer.until <= deadline)) return true;
  // Waiting longer would let a webhook hear of an alarm's answer or end before its start.
  const hasMovedOn = group.some((each) => each.alert.acknowledged_at ?? each.alert.resolved_at);
  if (event !== 'raised' || hasMovedOn) return false;
  return overdue
    .filter(isOther)
    .some((each) => offlineNoticeAt(listener, each.silentSince, each.alarmAt) <= deadline);
}

/** `notices` are oldest first, and include those that fall due within the wait for a group. */
export function planMessages<N extends Notice>(
  notices: readonly N[],
  situation: Situation,
  silences: Silences,
): Plan<N> {
  const decisions = new Map(notices.map((notice) => [notice, decide(notice, situation)]));
  const groups = new Map<unknown, [N, ...N[]]>();
  for (const [notice, { action }] of decisions) {
    if (action !== 'send') continue;
    const key = isGrouped(notice, situation) ? notice.event : notice;
    const group = groups.get(key);
    if (group) group.push(notice);
    else groups.set(key, [notice]);
  }

  const messages: Plan<N>['messages'] = [];
  for (const group of groups.values()) {
    if (isGrouped(group[0], situation) && isWorthWaiting(group, decisions, situation, silences)) {
      const until = situation.now + LOOK_AGAIN_MS;
      for (const notice of group)
        decisions.set(notice, { action: 'hold', until, reason: 'grouping' });
    } else {
      messages.push(group);
    }
  }
  return { decisions, messages };
}
