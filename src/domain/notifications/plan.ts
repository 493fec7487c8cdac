/** Turns one listener's notices into messages. The houses of one outage share one. */

import type { NoticeEvent } from '../codes/notifications';
import { SECOND_MS } from '../time/durations';
import {
  callsForAnswer,
  type Decision,
  decide,
  type Listener,
  type Notice,
  type Situation,
} from './decide';
import { allClearAt, mayGrow, type Outage, overdueOf, type Pulse } from './outages';

/** Leaves the outbox time to have the message out within half a minute. */
const GROUP_WAIT_MS = 28 * SECOND_MS;
const LOOK_AGAIN_MS = SECOND_MS;

/** A message about an outage, that has arrived or is on its way. */
export interface Told {
  outageId: string;
  messageId: string;
  event: NoticeEvent;
  at: number;
}

interface Silences {
  /** By the id of each of its alarms. */
  outages: ReadonlyMap<string, Outage>;
  pulses: readonly Pulse[];
  /** To this listener, newest first. */
  told: readonly Told[];
}

interface Plan<N extends Notice> {
  decisions: Map<N, Decision>;
  /** Each is the notices that go out together. The first gives the message its event. */
  messages: [N, ...N[]][];
}

/** The message that has already said this of the outage. */
function saidBefore(event: NoticeEvent, told: readonly Told[], now: number): Told | undefined {
  if (event === 'raised') return told[0];
  const same = told.find((each) => each.event === event);
  if (event === 'critical_offline') return same;
  return event === 'still_open' && same && now - same.at < GROUP_WAIT_MS ? same : undefined;
}

/** A webhook is told of each alarm's answer, and of an end that is no return, as they happen. */
function isToldAlone({ event, alert }: Notice, { kind }: Listener): boolean {
  const isCalledOff = event === 'resolved' && alert.resolved_reason !== 'reconnected';
  return kind === 'webhook' && (event === 'acknowledged' || isCalledOff);
}

function decideInOutage(
  notice: Notice,
  outage: Outage,
  situation: Situation,
  silences: Silences,
): Decision {
  const { now, listener } = situation;
  const told = silences.told.filter(({ outageId }) => outageId === outage.id);
  if (notice.event === 'resolved' && !isToldAlone(notice, listener)) {
    const decision = decide({ ...notice, wasTold: told.length > 0 }, situation);
    const clearAt = allClearAt(outage, silences.pulses, now) ?? now;
    if (now >= clearAt) return decision;
    // One that is only overdue comes back with no notice to wake us.
    const isPolled = overdueOf(outage, silences.pulses, now).length > 0;
    const reason = decision.action === 'skip' ? null : 'others_offline';
    return { action: 'hold', until: isPolled ? now + LOOK_AGAIN_MS : clearAt, reason };
  }
  const decision = decide(notice, situation);
  const isNews = notice.event === 'raised' || decision.action === 'send';
  const said = isNews && saidBefore(notice.event, told, now);
  return said ? { action: 'join', messageId: said.messageId } : decision;
}

function groupKey(notice: Notice, outage: Outage | undefined, { listener }: Situation) {
  if (!outage || isToldAlone(notice, listener)) return null;
  return `${outage.id} ${callsForAnswer(notice.event) ? 'call' : notice.event}`;
}

/** Null when the group goes now. Only the first word of an outage waits for more of its houses. */
function waitUntil<N extends Notice>(
  group: [N, ...N[]],
  decisions: Map<N, Decision>,
  now: number,
  { outages, pulses }: Silences,
): number | null {
  const [{ event, alert }] = group;
  const outage = outages.get(alert.id);
  // Waiting would let a webhook hear of an alarm's answer or end before its start.
  const hasMovedOn = group.some((each) => each.alert.acknowledged_at ?? each.alert.resolved_at);
  if (!outage || event !== 'raised' || hasMovedOn) return null;
  const readyTimes = group.flatMap((notice) => {
    const decision = decisions.get(notice);
    return decision?.action === 'send' ? decision.readyAt : [];
  });
  const deadline = Math.min(...readyTimes) + GROUP_WAIT_MS;
  const isWorthIt = now < deadline && mayGrow(outage, pulses, now, deadline);
  return isWorthIt ? Math.min(now + LOOK_AGAIN_MS, deadline) : null;
}

/** `notices` are oldest first, and include all that wait about an outage, due or not. */
export function planMessages<N extends Notice>(
  notices: readonly N[],
  situation: Situation,
  silences: Silences,
): Plan<N> {
  const decisions = new Map<N, Decision>();
  const groups = new Map<unknown, [N, ...N[]]>();
  const early: [string, N][] = [];
  for (const notice of notices) {
    const outage = silences.outages.get(notice.alert.id);
    const decision = outage
      ? decideInOutage(notice, outage, situation, silences)
      : decide(notice, situation);
    decisions.set(notice, decision);
    const key = groupKey(notice, outage, situation);
    if (decision.action === 'send') {
      const group = groups.get(key ?? notice);
      if (group) group.push(notice);
      else groups.set(key ?? notice, [notice]);
    } else if (key && decision.action === 'hold') {
      const later = decide(notice, { ...situation, now: decision.until });
      if (later.action === 'send') early.push([key, notice]);
    }
  }

  for (const [key, group] of groups) {
    const until = waitUntil(group, decisions, situation.now, silences);
    if (until === null) continue;
    for (const each of group) decisions.set(each, { action: 'hold', until, reason: 'grouping' });
    groups.delete(key);
  }
  // What would follow by itself goes along now, and so the outage's repeats stay in step.
  for (const [key, notice] of early) {
    const group = groups.get(key);
    group?.push(notice);
    if (group) decisions.set(notice, { action: 'send', readyAt: situation.now });
  }
  return { decisions, messages: [...groups.values()] };
}
