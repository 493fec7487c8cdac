import type { DeliverySettings } from '../api/notifications';
import { DAY_MS, MINUTE_MS } from '../time/durations';
import { createWallClock } from '../time/wall-clock';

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
  const untilEndMs = (from: number): number => (sinceMidnightMs(end) - from + DAY_MS) % DAY_MS;
  const leftMs = untilEndMs(createWallClock(timeZone)(at) % DAY_MS);
  if (leftMs === 0 || leftMs > untilEndMs(sinceMidnightMs(start))) return null;
  return Math.min(at + leftMs, at - (at % LOOK_AGAIN_MS) + LOOK_AGAIN_MS);
}
