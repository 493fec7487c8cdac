/** Packs each device's rows once it has gathered some, beside the server's other work. */
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND_MS } from '../../../../domain/time/durations';
import { ALL_TIME } from '../../../../domain/time/timestamps';
import type { Context } from '../../../platform/context';
import type { Commit } from '../../../platform/db/commit';
import { isStorageFailure } from '../../../platform/db/failures';
import { repeat } from '../../../platform/runtime/repeat';
import { lockHouses } from '../../../things/houses/watches';
import { addToBlocks, takeRows } from './pack';

/** Half an hour of most devices. A count needs no clock, which may be wrong. */
export const ROWS_TO_PACK = 60;
const MAX_ROWS_A_COMMIT = 3000;
const PASS_EVERY_MS = 5 * SECOND_MS;
/** More than this is the history of an earlier release, and its packing is worth telling of. */
const MIN_ROWS_TOLD = 100_000;

export interface Packable {
  number: number;
  house: number;
}

/** Packs the oldest of its rows, and gives how many. */
export async function packRows(commit: Commit, { number, house }: Packable): Promise<number> {
  const { db } = commit;
  await lockHouses(commit, [house]);
  const times = db.selectFrom('readings').select('at').where('placement', '=', number);
  const last = await times
    .orderBy('at')
    .limit(1)
    .offset(MAX_ROWS_A_COMMIT - 1)
    .executeTakeFirst();
  const rows = await takeRows(db, number, last?.at ?? ALL_TIME.to);
  if (!rows) return 0;
  await addToBlocks(db, rows);
  const { length } = rows;
  await db
    .updateTable('placements')
    .set((eb) => ({ loose_rows: eb('loose_rows', '-', length), packed_until: rows.times.at(-1) }))
    .where('number', '=', number)
    .execute();
  return length;
}

/** Gives the function that is told of each part done. */
function progressOf({ log }: Context, total: number): (rows: number) => void {
  let [done, toldTenths] = [0, 0];
  return (rows) => {
    done += rows;
    const tenths = Math.min(10, Math.floor((10 * done) / total));
    if (tenths === toldTenths) return;
    toldTenths = tenths;
    log.warn(`Packing history: ${tenths * 10} % of ${total.toLocaleString('en')} readings`);
  };
}

async function packAll(context: Context, leastRows: number, stopped: AbortSignal): Promise<void> {
  const due = await context.longReads
    .selectFrom('placements')
    .select(['number', 'house', 'loose_rows'])
    .where('loose_rows', '>=', leastRows)
    .execute();
  const total = due.reduce((sum, { loose_rows }) => sum + loose_rows, 0);
  const isBacklog = total >= MIN_ROWS_TOLD && total / due.length > 2 * ROWS_TO_PACK;
  const tell = isBacklog ? progressOf(context, total) : undefined;
  const faults: unknown[] = [];
  for (const placement of due) {
    try {
      for (let rows = MAX_ROWS_A_COMMIT; rows === MAX_ROWS_A_COMMIT && !stopped.aborted; ) {
        const startedAt = performance.now();
        rows = await context.commit((commit) => packRows(commit, placement));
        tell?.(rows);
        // It rests as long as it worked, so readings and screens always have half of the time.
        await sleep(Math.min(performance.now() - startedAt, SECOND_MS));
      }
    } catch (error) {
      // One placement's fault must not keep the others from being packed.
      if (isStorageFailure(error)) throw error;
      faults.push(error);
    }
  }
  if (faults.length > 0) throw faults[0];
}

interface Packer {
  /** Packs every row now. */
  packNow(): Promise<void>;
  stop(): Promise<void>;
}

export function startPacker(context: Context): Packer {
  const { stop } = repeat(
    PASS_EVERY_MS,
    (stopped) => packAll(context, ROWS_TO_PACK, stopped),
    (err) => context.log.error({ err }, 'Readings could not be packed'),
  );
  return { stop, packNow: () => packAll(context, 1, new AbortController().signal) };
}
