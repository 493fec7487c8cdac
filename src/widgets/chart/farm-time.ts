import { DAY_MS, HOUR_MS, isTimeZone, MINUTE_MS, toIso } from '../../domain/time';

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

/** Each divides the next, so that the ticks of any level and those above it are evenly spaced. */
const TICK_STEPS_MS = [
  ...[1, 5, 15, 30].map((minutes) => minutes * MINUTE_MS),
  ...[1, 3, 6, 12].map((hours) => hours * HOUR_MS),
  ...Array.from({ length: 16 }, (_, doublings) => 2 ** doublings * DAY_MS),
];

/** A tick of this weight or more starts a day. */
export const DAY_WEIGHT: number = TICK_STEPS_MS.indexOf(DAY_MS) + 1;

/** How round a boundary of the farm's clock lies between two of its readings; 0 for none. */
export function tickWeight(previousWall: number, wall: number): number {
  const uncrossed = TICK_STEPS_MS.findIndex(
    (step) => Math.floor(wall / step) <= Math.floor(previousWall / step),
  );
  return uncrossed === -1 ? TICK_STEPS_MS.length : uncrossed;
}
