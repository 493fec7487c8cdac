/** Whose turn it is to be told of an alarm that nobody has answered. Nothing here sends. */
import { MINUTE_MS } from '../time/durations';

export const ESCALATION_MINUTES = { min: 1, max: 120, usual: 5 } as const;

/** `everyone` is told when nobody on the list can be reached. */
export const ESCALATION_OUTCOMES = ['called', 'passed_over', 'everyone'] as const;

export type EscalationOutcome = (typeof ESCALATION_OUTCOMES)[number];

export interface Progress {
  /** Those whose turn has come in this round. The list may be edited meanwhile, so it is no index. */
  done: string[];
  /** Who has the turn. Null after everyone was told. */
  holder: string | null;
  since: number;
}

export interface Roster {
  people: readonly string[];
  minutes: number;
  canReach(person: string): boolean;
}

export interface Turn {
  passedOver: string[];
  progress: Progress;
}

export function turnEndsAt({ since }: Progress, { minutes }: Roster): number {
  return since + minutes * MINUTE_MS;
}

/** Nobody waits for a person who has left the list, or whose message did not get through. */
export function isTurnOver(progress: Progress, roster: Roster, now: number): boolean {
  const { holder } = progress;
  const isHolderLost =
    holder !== null && !(roster.people.includes(holder) && roster.canReach(holder));
  return isHolderLost || now >= turnEndsAt(progress, roster);
}

/** Whether anyone is left to call before the list would start over. */
export function hasMoreToCall({ done, holder }: Progress, { people, canReach }: Roster): boolean {
  return holder !== null && people.some((person) => !done.includes(person) && canReach(person));
}

export function nextTurn(done: readonly string[], { people, canReach }: Roster, now: number): Turn {
  const waiting = people.filter((person) => !done.includes(person));
  const queue = [...waiting, ...people];
  const index = queue.findIndex(canReach);
  const holder = queue[index];
  if (holder === undefined) {
    return { passedOver: waiting, progress: { done: [...people], holder: null, since: now } };
  }
  const reached = queue.slice(0, index + 1);
  const round = index < waiting.length ? [...done, ...reached] : reached.slice(waiting.length);
  return {
    passedOver: [...new Set(queue.slice(0, index))],
    progress: { done: round, holder, since: now },
  };
}
