import { DAY_MS } from '../../domain/time';
import type { WallClock } from '../../domain/wall-clock';

/**
 * Turns a log's clock times, given as if they were UTC and in the log's order, into instants.
 * In the hour that comes twice, the order of the rows tells which one is meant. Null is a time
 * that the clocks jumped over.
 */
export function followClock(
  wallClock: WallClock,
  newestFirst: boolean,
): (wall: number) => number | null {
  const offsetAt = (at: number): number => wallClock(at) - at;
  let previous = newestFirst ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;

  return (wall) => {
    const instants = [wall - offsetAt(wall - DAY_MS), wall - offsetAt(wall + DAY_MS)];
    const [earlier, later = earlier] = instants.filter((at) => wallClock(at) === wall);
    if (earlier === undefined || later === undefined) return null;

    if (newestFirst) previous = later < previous ? later : earlier;
    else previous = earlier > previous ? earlier : later;
    return previous;
  };
}
