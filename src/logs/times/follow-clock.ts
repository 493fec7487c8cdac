import { instantsOf, type WallClock } from '../../domain/time/wall-clock';

/**
 * Turns a log's clock times, given as if they were UTC and in the log's order, into instants.
 * In the hour that comes twice, the order of the rows tells which one is meant. Null is a time
 * that the clocks jumped over.
 */
export function followClock(
  wallClock: WallClock,
  newestFirst: boolean,
): (wall: number) => number | null {
  let previous = newestFirst ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;

  return (wall) => {
    const { first: earlier, last: later } = instantsOf(wallClock, wall);
    if (later < earlier) return null;

    if (newestFirst) previous = later < previous ? later : earlier;
    else previous = earlier > previous ? earlier : later;
    return previous;
  };
}
