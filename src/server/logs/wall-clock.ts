import { Temporal } from 'temporal-polyfill';
import { bucketStart } from '../../domain/buckets';
import { MINUTE_MS } from '../../domain/time';

/** Clocks change only on a quarter of an hour, so one look-up serves all of it. */
const QUARTER_MS = 15 * MINUTE_MS;

/** The offsets that a clock time can have: two when clocks go back, none when they skip it. */
function offsetsAt(wall: number, timeZone: string): number[] {
  const shown = Temporal.PlainDateTime.from(new Date(wall).toISOString().slice(0, -1));
  return (['earlier', 'later'] as const)
    .map((disambiguation) => shown.toZonedDateTime(timeZone, { disambiguation }))
    .filter((zoned) => zoned.toPlainDateTime().equals(shown))
    .map((zoned) => wall - zoned.epochMilliseconds);
}

/**
 * Turns a log's clock times, given as if they were UTC and in the log's order, into instants.
 * In the hour that comes twice, the order of the rows tells which one is meant.
 */
export function createWallClock(timeZone: string): (wall: number) => number | null {
  let known: { quarter: number; offsets: number[] } | undefined;
  let first: number | undefined;
  let previous = Number.NEGATIVE_INFINITY;

  return (wall) => {
    const quarter = bucketStart(wall, QUARTER_MS);
    if (known?.quarter !== quarter) known = { quarter, offsets: offsetsAt(quarter, timeZone) };
    const [earlier, later] = known.offsets.map((offset) => wall - offset);
    if (earlier === undefined || later === undefined) return null;

    first ??= wall;
    const newestFirst = wall < first;
    if (newestFirst) previous = later < previous ? later : earlier;
    else previous = earlier > previous ? earlier : later;
    return previous;
  };
}
