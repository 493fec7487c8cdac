/** Moves one unanswered alarm down its farm's list, by writing notices. */
import type { Alert } from '../../../../domain/api/alerts';
import type { Escalation } from '../../../../domain/api/team';
import type { NoticeEvent } from '../../../../domain/codes/notifications';
import { FIRST_CALLS, isWanted } from '../../../../domain/notifications/decide';
import { carries } from '../../../../domain/notifications/ladder';
import type { Outage } from '../../../../domain/notifications/outages';
import {
  type EscalationOutcome,
  hasMoreToCall,
  isTurnOver,
  nextTurn,
  type Progress,
  type Roster,
  type Turn,
  turnEndsAt,
} from '../../../../domain/people/escalation';
import { MINUTE_MS } from '../../../../domain/time/durations';
import type { Commit } from '../../../platform/db/commit';
import type { EscalationsTable } from '../../tables';
import type { Target } from '../channels/channel';
import { type FarmListener, waitsForList } from '../notices/audience';
import { insertNotices } from '../notices/notices';
import { hasArrived } from '../notices/queued';

export interface FarmNow {
  farmId: string;
  /** Set when only this alarm is looked at. */
  alarmId?: string;
  outages: ReadonlyMap<string, Outage>;
  audience: readonly FarmListener[];
  targets: readonly Target[];
  now: number;
}

interface Standing extends FarmNow {
  list: Escalation;
  /** The targets whose last attempt did not fail. */
  working: readonly Target[];
}

export interface Running extends EscalationsTable {
  alert: Alert;
  isAnswered: boolean;
  /** It joined an outage that somebody had already answered. */
  isCovered: boolean;
}

function rosterFor({ alert, event }: Running, { list, audience, working }: Standing): Roster {
  const find = (id: string) => audience.find((listener) => listener.id === id);
  return {
    people: list.people.filter(find),
    minutes: list.minutes,
    canReach(id) {
      const person = find(id);
      const hasWay = working.some(
        (each) => each.listener === id && carries(each, { alert, event }),
      );
      return person !== undefined && hasWay && isWanted({ alert, event }, person);
    },
  };
}

/** Those passed over are still tried if they can be, since only a success clears a failure. */
async function tell(
  commit: Commit,
  running: Running,
  turn: Turn,
  event: NoticeEvent,
  farm: Standing,
): Promise<void> {
  const { alarm_id, sounding, farm_id } = running;
  const { audience, targets, now } = farm;
  const { holder } = turn.progress;
  const told = audience.filter((each) => {
    const { id } = each;
    if (holder === null) return waitsForList(each);
    return (
      id === holder ||
      (turn.passedOver.includes(id) && targets.some(({ listener }) => listener === id))
    );
  });
  const notice = { alarm_id, sounding, farm_id, event, created_at: now, due_at: now };
  await insertNotices(
    commit,
    told.map(({ id, name }) => ({ ...notice, listener: id, listener_name: name })),
  );

  const step = (outcome: EscalationOutcome, person: string | null) => {
    const username = audience.find(({ id }) => id === person)?.name ?? null;
    return { alarm_id, at: now, outcome, username };
  };
  const steps = turn.passedOver.map((person) => step('passed_over', person));
  steps.push(step(holder === null ? 'everyone' : 'called', holder));
  await commit.db.insertInto('escalation_steps').values(steps).execute();
}

function selectCalls({ db }: Commit, { alarm_id, sounding }: Running) {
  return db
    .selectFrom('notices')
    .leftJoin('deliveries', 'deliveries.message_id', 'notices.message_id')
    .where('alarm_id', '=', alarm_id)
    .where('sounding', '=', sounding)
    .where('event', 'in', FIRST_CALLS);
}

/** A turn runs from its message, which quiet hours or an offline threshold may hold back. */
async function fromItsMessage(
  commit: Commit,
  running: Running,
  progress: Progress,
  now: number,
): Promise<Progress> {
  if (progress.holder === null) return progress;
  const call = await selectCalls(commit, running)
    .select(['notices.due_at as heldUntil', 'deliveries.created_at as sentAt'])
    .where('listener', '=', progress.holder)
    .orderBy('notices.number', 'desc')
    .limit(1)
    .executeTakeFirst();
  const toldAt = call?.heldUntil ? now : Math.min(call?.sentAt ?? 0, now);
  return { ...progress, since: Math.max(progress.since, toldAt) };
}

/** A call is the ladder's last step, so one that nobody picked up leaves nothing to wait for. */
async function missedCall({ db }: Commit, running: Running, holder: string): Promise<boolean> {
  const newest = db
    .selectFrom('notices')
    .select('message_id')
    .where('alarm_id', '=', running.alarm_id)
    .where('listener', '=', holder)
    .where('event', 'in', FIRST_CALLS)
    .orderBy('number', 'desc')
    .limit(1);
  const calls = await db
    .selectFrom('deliveries')
    .select('problem')
    .where('message_id', '=', newest)
    .where('channel', '=', 'voice')
    .execute();
  const missed = calls.filter(
    ({ problem }) => problem === 'not_picked_up' || problem === 'voicemail',
  );
  return missed.length > 0 && missed.length === calls.length;
}

/** "Nobody has answered" is said only when somebody could have. */
async function nextEvent(commit: Commit, running: Running): Promise<NoticeEvent> {
  const arrived = await selectCalls(commit, running)
    .select('notices.number')
    .where('channel', '<>', 'webhook')
    .where(hasArrived)
    .limit(1)
    .executeTakeFirst();
  return arrived ? 'escalated' : running.event;
}

/** After a step that went to everyone, whoever has since come within reach waits for no other. */
async function hasNewcomer(
  commit: Commit,
  running: Running,
  roster: Roster,
  { audience }: Standing,
): Promise<boolean> {
  const called = await selectCalls(commit, running)
    .select('listener')
    .distinct()
    .where('reason', 'is distinct from', 'unreachable')
    .where('reason', 'is distinct from', 'switched_off')
    .execute();
  return audience
    .filter(waitsForList)
    .some(({ id }) => roster.canReach(id) && !called.some(({ listener }) => listener === id));
}

/** An alarm that joins an outage takes up the turn at which the outage stands. */
export async function follow(
  commit: Commit,
  running: Running,
  leader: { progress: string; due_at: number },
  farm: Standing,
): Promise<{ progress: string; due_at: number }> {
  const turn = { passedOver: [], progress: JSON.parse(leader.progress) };
  await tell(commit, running, turn, running.event, farm);
  return leader;
}

/** Gives what to store, or null when the escalation is over. */
export async function advance(
  commit: Commit,
  running: Running,
  farm: Standing,
): Promise<{ progress?: string; due_at: number } | null> {
  const { alert } = running;
  const { now } = farm;
  const stored: Progress | null = JSON.parse(running.progress ?? 'null');
  const roster = rosterFor(running, farm);
  const rest = { due_at: now + roster.minutes * MINUTE_MS };
  // The first person hears even of an alarm that was over in a moment.
  if (running.isAnswered || (stored && alert.resolved_at !== null)) return null;
  if (running.isCovered) return alert.resolved_at === null ? rest : null;
  const progress = stored && (await fromItsMessage(commit, running, stored, now));
  const hasList = roster.people.length > 0;
  if (progress && hasList) {
    const isOver =
      isTurnOver(progress, roster, now) ||
      (progress.holder === null
        ? await hasNewcomer(commit, running, roster, farm)
        : hasMoreToCall(progress, roster) && (await missedCall(commit, running, progress.holder)));
    if (!isOver) return { due_at: turnEndsAt(progress, roster) };
    // A warning goes down the list once, and then rests in case it turns critical.
    if (alert.severity !== 'critical' && !hasMoreToCall(progress, roster)) return rest;
  }
  const turn = nextTurn(progress?.done ?? [], roster, now);
  await tell(commit, running, turn, await nextEvent(commit, running), farm);
  // With the list gone, each person's own reminders take over.
  if (!hasList) return null;
  return { progress: JSON.stringify(turn.progress), due_at: turnEndsAt(turn.progress, roster) };
}
