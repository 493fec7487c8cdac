import type { Mode, ModeChange } from '../../../domain/api/flocks';
import {
  type ChosenMode,
  modeAt,
  modeWithFlocks,
  PAUSE_MINUTES,
} from '../../../domain/flocks/modes';
import type { Snapshot } from '../../../domain/people/changes';
import { MINUTE_MS, toIso } from '../../../domain/time/durations';
import { type Author, recordChange } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import { loadStays } from '../houses/flock-stays';
import { houseNotFound, listHouses } from '../houses/houses';
import { changeWatches, lockWatches, type Watch } from '../houses/watches';

export function toMode({ mode, until }: ChosenMode): Mode {
  return { mode, mode_until: toIso(until) };
}

function snapshotOf({ mode, until }: ChosenMode): Snapshot {
  return { mode, mode_until: toIso(until) ?? undefined };
}

interface HouseChange {
  /** Changes the houses' flocks, or the days on which those fall. */
  write?(): Promise<unknown>;
  /** The mode that a person chose for this house, if any. */
  modeFor?(house: Watch): ChosenMode | undefined;
}

/** The one way to change a house's flocks or mode. Its mode, its alarms and the log follow. */
export async function changeHouses(
  commit: Commit,
  author: Author,
  numbers: number[],
  { write, modeFor }: HouseChange,
): Promise<Watch[]> {
  const { db } = commit;
  const { now } = author;
  const houses = await lockWatches(commit, numbers);
  return changeWatches(commit, houses, now, async () => {
    await write?.();
    const stays = await loadStays(db, numbers);
    for (const watch of houses) {
      const { house, rules } = watch;
      const before = modeAt(rules.mode, now);
      const chosen = modeFor?.(watch) ?? before;
      const after = modeWithFlocks(chosen, rules.stays, stays.get(house.number) ?? [], now);
      await db
        .updateTable('houses')
        .set({ mode: after.mode, mode_until: after.until })
        .where('number', '=', house.number)
        .execute();
      await recordChange(commit, author, {
        action: 'mode_changed',
        subject: house.name,
        before: snapshotOf(before),
        after: snapshotOf(after),
      });
    }
  });
}

/** Another zone moves the days of the farm's flocks, and their limits with them. */
export async function changeTimeZone(
  commit: Commit,
  author: Author,
  write: () => Promise<unknown>,
): Promise<Watch[]> {
  const houses = await listHouses(commit.db, { farmId: author.farmId, houses: null });
  return changeHouses(
    commit,
    author,
    houses.map(({ number }) => number),
    { write },
  );
}

export async function changeMode(
  commit: Commit,
  number: number,
  { mode, minutes }: ModeChange,
  author: Author,
): Promise<Mode> {
  const pauseMs = Math.ceil((minutes ?? PAUSE_MINUTES.usual) * MINUTE_MS);
  const chosen = { mode, until: mode === 'paused' ? author.now + pauseMs : null };
  const [house] = await changeHouses(commit, author, [number], { modeFor: () => chosen });
  if (!house) throw houseNotFound();
  return toMode(house.rules.mode);
}
