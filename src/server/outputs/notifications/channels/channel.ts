import type { ChannelName, SendProblem } from '../../../../domain/codes/notifications';
import type { Commit } from '../../../platform/db/commit';
import type { FarmListener, UsableContact } from '../notices/audience';
import type { Message } from '../wording/message';
import type { Note } from '../wording/notes';
import type { NotifyConfig, NotifyContext } from './config';

/** One place where a listener is reached: a browser, a mailbox, a URL, a chat or a phone. */
export interface Target extends Partial<Pick<UsableContact, 'criticalOnly' | 'problem'>> {
  id: string;
  listener: string;
  channel: ChannelName;
  address: string;
  /** What the channel signs, encrypts or signs in with. */
  secret: string;
}

export interface Failure {
  problem: SendProblem;
  detail?: string;
  /** How long the service asked to be left alone. */
  retryAfterMs?: number;
}

/** A receipt is the service's own id for what it accepted. */
export type Result = Failure | { problem?: undefined; receipt?: string };

export interface Attempt {
  id: string;
  target: Target;
  /** As JSON. */
  payload: string;
  signal: AbortSignal;
  /** Set to reword a message that has arrived, in a channel that `canReword`. */
  receipt?: string;
}

export interface Channel {
  /** How many of its targets one server sends to at a time. */
  concurrency: number;
  canReword?: boolean;
  targets(context: NotifyContext, audience: readonly FarmListener[]): Promise<Target[]>;
  payload(config: NotifyConfig, message: Message | Note, id: string): object;
  /** It may throw when there is no connection. */
  send(context: NotifyContext, attempt: Attempt): Promise<Result>;
  /** What became of an accepted message, or null while that is not known. */
  check?(
    context: NotifyContext,
    sent: { receipt: string; signal: AbortSignal },
  ): Promise<Result | null>;
  /** Removes a target that has said that it is gone. */
  forget?(commit: Commit, target: Target): Promise<void>;
}

export function contactTargets(channel: ChannelName): Channel['targets'] {
  return async (_context, audience) =>
    audience.flatMap(({ id, contacts = [] }) =>
      contacts
        .filter((each) => each.channel === channel)
        .map((each) => ({ ...each, listener: id })),
    );
}
