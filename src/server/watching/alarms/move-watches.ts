import type { WatchResult } from '../../../domain/alarms/watch';
import type { Context } from '../../platform/context';
import { isStorageFailure } from '../../platform/db/failures';
import { lockWatches, saveMoves, type Watch } from '../../things/houses/watches';

export const HOUSES_A_COMMIT = 200;

/** Null leaves the house as it is. */
type MakeMove = (watch: Watch, now: number) => WatchResult | null;

function moveTogether(context: Context, numbers: readonly number[], move: MakeMove): Promise<void> {
  return context.commit(async (commit) => {
    const watches = await lockWatches(commit, numbers);
    const now = context.clock();
    const moves = watches.flatMap((watch) => {
      const result = move(watch, now);
      return result ? [{ watch, now, result }] : [];
    });
    await saveMoves(commit, moves);
  });
}

/** One house's fault must not cost the others. Gives the fault of each that could not be moved. */
export async function moveWatches(
  context: Context,
  numbers: readonly number[],
  move: MakeMove,
): Promise<unknown[]> {
  try {
    await moveTogether(context, numbers, move);
    return [];
  } catch (error) {
    if (isStorageFailure(error)) throw error;
    if (numbers.length === 1) return [error];
    const faults: unknown[] = [];
    for (const number of numbers) faults.push(...(await moveWatches(context, [number], move)));
    return faults;
  }
}
