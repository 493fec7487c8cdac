import type { ChannelName, SendProblem } from '../../../../domain/codes/notifications';
import type { Commit } from '../../../platform/db/commit';
import type { FarmListener } from '../notices/audience';
import type { Message } from '../wording/message';
import type { NotifyConfig, NotifyContext } from './config';

/** One place where a listener is reached: a browser, a mailbox or a URL. */
export interface Target {
  id: string;
  listener: string;
  channel: ChannelName;
  address: string;
  /** What the channel signs or encrypts with. */
  secret: string;
}

export interface Failure {
  problem: SendProblem;
  detail?: string;
}

export interface Attempt {
  id: string;
  target: Target;
  /** As JSON. */
  payload: string;
  signal: AbortSignal;
}

export interface Channel {
  /** How many of its targets one server sends to at a time. */
  concurrency: number;
  targets(context: NotifyContext, audience: readonly FarmListener[]): Promise<Target[]>;
  payload(config: NotifyConfig, message: Message, id: string): object;
  /** Null is success. It may throw when there is no connection. */
  send(context: NotifyContext, attempt: Attempt): Promise<Failure | null>;
  /** Removes a target that has said that it is gone. */
  forget?(commit: Commit, target: Target): Promise<void>;
}
