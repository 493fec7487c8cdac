/** Moves one unanswered alarm down its farm's list, by writing notices. */
import type { Alert } from '../../../domain/api/alerts';
import type { Escalation } from '../../../domain/api/team';
import { isWanted } from '../../../domain/notify/decide';
import {
  type EscalationOutcome,
  hasMoreToCall,
  isTurnOver,
  nextTurn,
  type Progress,
  type Roster,
  type Turn,
  turnEndsAt,
} from '../../../domain/team/escalation';
import { MINUTE_MS } from '../../../domain/time';
import type { Commit } from '../../db/commit';
import type { EscalationsTable } from '../../team/tables';
import type { FarmListener } from '../audience';
import type { Target } from '../channels/channel';
import { insertNotices } from '../notices';

export interface FarmNow {
  farmId: string;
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
}

function rosterFor({ alert, event }: Running, { list, audience, working }: Standing): Roster {
  const find = (id: string) => audience.find((listener) => listener.id === id);
  return {
    people: list.people.filter(find),
    minutes: list.minutes,
    canReach(id) {
      const person = find(id);
      const hasWay = working.some(({ listener }) => listener === id);
      return person !== undefined && hasWay && isWanted({ alert, event }, person);
    },
  };
}

/** Those passed over are still tried if they can be, since only a success clears a failure. */
async function tell(commit: Commit, running: Running, turn: Turn, farm: Standing): Promise<void> {
  const { alarm_id, sounding, farm_id } = running;
  const { audience, targets, now } = farm;
  const { holder } = turn.progress;
  const told = audience.filter(({ kind, id }) => {
    if (holder === null) return kind === 'person';
    return (
      id === holder ||
      (turn.passedOver.includes(id) && targets.some(({ listener }) => listener === id))
    );
  });
  const event = running.progress === null ? running.event : 'escalated';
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

/** Gives what to store, or null when the escalation is over. `dueBy` may be a little after now. */
export async function advance(
  commit: Commit,
  running: Running,
  farm: Standing,
  dueBy: number,
): Promise<{ progress?: string; due_at: number } | null> {
  const { alert } = running;
  const progress: Progress | null = JSON.parse(running.progress ?? 'null');
  const roster = rosterFor(running, farm);
  // The first person hears even of an alarm that was over in a moment.
  if (running.isAnswered || (progress && alert.resolved_at !== null)) return null;
  if (progress && !isTurnOver(progress, roster, dueBy)) {
    return { due_at: turnEndsAt(progress, roster) };
  }
  // A warning goes down the list once, and then rests in case it turns critical.
  if (progress && alert.severity !== 'critical' && !hasMoreToCall(progress, roster)) {
    return { due_at: farm.now + roster.minutes * MINUTE_MS };
  }
  const turn = nextTurn(progress?.done ?? [], roster, farm.now);
  await tell(commit, running, turn, farm);
  // With the list gone, each person's own reminders take over.
  if (roster.people.length === 0) return null;
  return { progress: JSON.stringify(turn.progress), due_at: turnEndsAt(turn.progress, roster) };
}
