import type { DeliverySettings } from '../api/notifications';
import { DAY_MS, MINUTE_MS } from '../time';

/** Clocks change only on a quarter hour, so no wait this long can overshoot the morning. */
const LOOK_AGAIN_MS = 15 * MINUTE_MS;

function sinceMidnightMs(time: string): number {
  const [hours = 0, minutes = 0] = time.split(':').map(Number);
  return (hours * 60 + minutes) * MINUTE_MS;
}

/** Null outside quiet hours. Inside, when to look again: their end at the latest. */
export function quietUntil(
  { enabled, start, end }: DeliverySettings['quietHours'],
  timeZone: string,
  at: number,
): number | null {
  if (!enabled) return null;
  const clock = new Date(at).toLocaleTimeString('en-GB', { timeZone, hourCycle: 'h23' });
  const untilEndMs = (time: string): number =>
    (sinceMidnightMs(end) - sinceMidnightMs(time) + DAY_MS) % DAY_MS;
  const leftMs = untilEndMs(clock);
  if (leftMs === 0 || leftMs > untilEndMs(start)) return null;
  return Math.min(at - (at % MINUTE_MS) + leftMs, at - (at % LOOK_AGAIN_MS) + LOOK_AGAIN_MS);
}
