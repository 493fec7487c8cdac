import { MINUTE_MS } from '../../domain/time';
import type { BellNotice } from './notices';

/** What fell due longer ago, while the computer slept, is left to the bell and the banner. */
const FRESH_MS = 5 * MINUTE_MS;

/** Gives, each time it is shown all notices, those that it has not met: one an alarm, its newest. */
export function createNews(): (notices: readonly BellNotice[], now: number) => BellNotice[] {
  const met = new Map<string, number>();
  let openedAt: number | undefined;

  return (notices, now) => {
    const isFirstLook = openedAt === undefined;
    openedAt ??= now;
    const newest = new Map<string, BellNotice>();
    for (const notice of notices) {
      const { id, at, alert } = notice;
      if (met.has(id) || now - at > FRESH_MS) continue;
      met.set(id, at);
      // The list of ended alarms arrives after the first look.
      const isPast = isFirstLook || (alert.resolved_at !== null && at < openedAt);
      if (!isPast && at >= (newest.get(alert.id)?.at ?? 0)) newest.set(alert.id, notice);
    }
    for (const [id, at] of met) if (now - at > FRESH_MS) met.delete(id);
    return [...newest.values()];
  };
}
