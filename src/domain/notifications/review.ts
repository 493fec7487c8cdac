/** What is left to say of a message at the moment that it would be sent. */
import type { Severity } from '../codes/alarm-kinds';
import type { SkipReason } from '../codes/notifications';
import { MINUTE_MS } from '../time/durations';
import { isCritical, isWanted, type Notice, type Situation, whyOvertaken } from './decide';
import { quietUntil } from './quiet-hours';

const LOOK_AGAIN_MS = 5 * MINUTE_MS;

export interface QueuedNotice extends Notice {
  /** A newer reminder is on its way. */
  isReplaced: boolean;
  /** Its alarm has ended, and the same alarm is open again with this severity. */
  recurrence: Severity | null;
  /** The listener gave the answer themselves. */
  isOwnAnswer: boolean;
}

type Review<N> =
  | { action: 'send'; notices: [N, ...N[]] }
  | { action: 'hold'; until: number }
  | { action: 'skip'; reason: SkipReason };

/** A critical excursion is news to whoever has not heard of it, even once it is over. */
function isStillNews(notice: QueuedNotice, { listener }: Pick<Situation, 'listener'>): boolean {
  const { event, alert } = notice;
  if (notice.wasTold || notice.isOwnAnswer || notice.isOvertaken || !isCritical(notice)) {
    return false;
  }
  const hasAllClear =
    alert.resolved_reason === 'reconnected' && isWanted({ event: 'resolved', alert }, listener);
  return event !== 'critical_offline' && !hasAllClear;
}

function whyDropped(notice: QueuedNotice, isPerson: boolean): SkipReason | null {
  if (notice.isReplaced || (isPerson && notice.recurrence)) return 'replaced';
  if (notice.event === 'acknowledged') return notice.isOvertaken ? 'replaced' : null;
  // A webhook keeps its own list, so it needs each start and each end.
  if (notice.event === 'resolved' || (notice.event === 'raised' && !isPerson)) return null;
  return whyOvertaken(notice);
}

/**
 * Here a notice's `wasTold` means that an earlier message has arrived at this very target.
 * `isPrelude`: a message about the alarm that has recurred follows this one at once.
 */
export function reviewMessage<N extends QueuedNotice>(
  notices: readonly N[],
  situation: Omit<Situation, 'hasTargets'> & { isPrelude?: boolean },
): Review<N> {
  const { listener, timeZone, now } = situation;
  const isPerson = listener.kind !== 'webhook';
  const wanted = notices.filter((notice) => isWanted(notice, listener));
  const standing = wanted.filter((notice) => whyDropped(notice, isPerson) === null);
  const news = wanted.filter(
    (notice) =>
      isPerson &&
      !notice.isReplaced &&
      notice.recurrence !== 'critical' &&
      isStillNews(notice, situation),
  );
  const [first, ...others] = standing.length > 0 ? standing : news;
  if (!first) {
    const reason = wanted[0] ? whyDropped(wanted[0], isPerson) : null;
    return { action: 'skip', reason: reason ?? 'switched_off' };
  }
  // An end must not be the last word while the house is in that alarm again.
  if ([first, ...others].every(({ recurrence }) => recurrence) && !situation.isPrelude) {
    return { action: 'hold', until: now + LOOK_AGAIN_MS };
  }
  const mayWait = isPerson && !isCritical(first);
  const until = mayWait ? quietUntil(listener.settings.quietHours, timeZone, now) : null;
  return until === null
    ? { action: 'send', notices: [first, ...others] }
    : { action: 'hold', until };
}
