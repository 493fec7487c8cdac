import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../domain/time/durations';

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
