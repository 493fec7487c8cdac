import { DAY_MS, HOUR_MS, isTimeZone, MINUTE_MS, toIso } from './durations';

/** Turns an instant into the one whose UTC fields read as the farm's clock does. */
export type WallClock = (at: number) => number;

/** A zone newer than the browser falls back to the browser's own, as every other time does. */
export function usableZone(timeZone: string): string | undefined {
  return isTimeZone(timeZone) ? timeZone : undefined;
}

export function createWallClock(timeZone: string): WallClock {
  const format = new Intl.DateTimeFormat('en-US', {
    timeZone: usableZone(timeZone),
    hourCycle: 'h23',
    day: 'numeric',
    hour: 'numeric',
    minute: 'numeric',
  });
  const offsetsByDay = new Map<number, number>();

  function offsetAt(at: number): number {
    const parts = format.formatToParts(at);
    const part = (type: string): number => Number(parts.find((one) => one.type === type)?.value);
    const utc = new Date(at);
    const offset =
      (part('hour') - utc.getUTCHours()) * HOUR_MS +
      (part('minute') - utc.getUTCMinutes()) * MINUTE_MS;
    if (part('day') === utc.getUTCDate()) return offset;
    return offset < 0 ? offset + DAY_MS : offset - DAY_MS;
  }

  function offsetAtStartOf(day: number): number {
    const offset = offsetsByDay.get(day) ?? offsetAt(day * DAY_MS);
    offsetsByDay.set(day, offset);
    return offset;
  }

  // Intl is too slow to ask for each of 3,000 slots, so it is asked only on a day of change.
  return (at) => {
    const day = Math.floor(at / DAY_MS);
    const offset = offsetAtStartOf(day);
    return at + (offset === offsetAtStartOf(day + 1) ? offset : offsetAt(at));
  };
}

/** The farm's day of an instant or a plain date, as YYYY-MM-DD; empty if it is neither. */
export function farmDateOf(text: string, timeZone: string): string {
  const at = Date.parse(text);
  if (Number.isNaN(at)) return '';
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return text;
  return toIso(createWallClock(timeZone)(at)).slice(0, 10);
}

/** What the clock is ahead of UTC at an instant, as ISO 8601 writes it: `+02:00`. */
export function offsetText(clock: WallClock, at: number): string {
  const offset = clock(at) - at;
  return `${offset < 0 ? '-' : '+'}${toIso(Math.abs(offset)).slice(11, 16)}`;
}

/**
 * When the clock first and last reads `wall`. They differ in an hour that is repeated, and in one
 * that is skipped the last is before the first.
 */
export function instantsOf(clock: WallClock, wall: number): { first: number; last: number } {
  const byOffsetAt = (at: number): number => wall - (clock(at) - at);
  const [first, last] = [byOffsetAt(wall - DAY_MS), byOffsetAt(wall + DAY_MS)];
  const [isFirstRight, isLastRight] = [clock(first) === wall, clock(last) === wall];
  if (isFirstRight === isLastRight) return { first, last };
  return isFirstRight ? { first, last: first } : { first: last, last };
}

/** The first instant of the farm's day that is so many after `date`, which is YYYY-MM-DD. */
export function startOfDay(clock: WallClock, date: string, daysLater = 0): number {
  return instantsOf(clock, Date.parse(date) + daysLater * DAY_MS).first;
}

const clocks = new Map<string, WallClock>();

/** Every reading asks for its flock's age, and a clock is slow to make. */
export function clockOf(timeZone: string): WallClock {
  const clock = clocks.get(timeZone) ?? createWallClock(timeZone);
  clocks.set(timeZone, clock);
  return clock;
}

/** The farm's last day, as YYYY-MM-DD, of a flock or a membership that is over at `endsAt`. */
export function lastDayOf(endsAt: number | null, timeZone: string | null): string | null {
  return endsAt === null ? null : toIso(clockOf(timeZone ?? 'UTC')(endsAt - 1)).slice(0, 10);
}
