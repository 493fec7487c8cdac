/** Numbers the parts of an answer, so that a screen is sent only those that it does not have. */
import { randomUUID } from 'node:crypto';

export interface Marks {
  /** Later parts have higher numbers, so the highest that a screen has tells which it has. */
  next(): number;
  /** The `mark` of an answer with these parts. */
  of(parts: readonly { number: number }[]): string;
  /** The highest number that the holder of a mark has. */
  newestIn(mark: string | undefined): number;
}

export function createMarks(): Marks {
  // Tells this server's numbers from another's, and from its own before a restart.
  const series = `${randomUUID().slice(0, 8)}.`;
  let newest = 0;
  return {
    next() {
      // By the time and not by a count, which would tell of other farms.
      newest = Math.max(newest + 1, Math.floor(performance.now() * 1000));
      return newest;
    },
    of: (parts) => series + parts.reduce((highest, { number }) => Math.max(highest, number), 0),
    newestIn: (mark) => (mark?.startsWith(series) ? Number(mark.slice(series.length)) : 0),
  };
}
