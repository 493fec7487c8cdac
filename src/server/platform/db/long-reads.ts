import type { Database } from './tables';

/**
 * Hands over one query's rows in each turn of the event loop, in the order of asking. However many
 * long reads are running, a reading then waits for one step of one, and a chart for one of each.
 */
export function takingTurns(db: Database): Database {
  const waiting: (() => void)[] = [];

  function turn(): void {
    waiting.shift()?.();
    if (waiting.length > 0) setImmediate(turn);
  }

  return db.withPlugin({
    transformQuery: ({ node }) => node,
    transformResult: ({ result }) =>
      new Promise((resolve) => {
        if (waiting.push(() => resolve(result)) === 1) setImmediate(turn);
      }),
  });
}
