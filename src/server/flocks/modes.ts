import type { Mode, ModeChange } from '../../domain/api/flocks';
import { type ChosenMode, PAUSE_MINUTES } from '../../domain/flocks/modes';
import { MINUTE_MS, toIso } from '../../domain/time';
import { changeWatches } from '../alarms/watches';
import type { Commit } from '../db/commit';
import type { Database } from '../db/tables';

export function toMode({ mode, until }: ChosenMode): Mode {
  return { mode, mode_until: toIso(until) };
}

/** Only within `changeWatches`, which makes the alarms follow. */
export async function writeMode(db: Database, device: number, chosen: ChosenMode): Promise<void> {
  await db
    .updateTable('devices')
    .set({ mode: chosen.mode, mode_until: chosen.until })
    .where('number', '=', device)
    .execute();
}

export async function changeMode(
  commit: Commit,
  device: number,
  { mode, minutes }: ModeChange,
  now: number,
): Promise<Mode> {
  const pauseMs = Math.ceil((minutes ?? PAUSE_MINUTES.usual) * MINUTE_MS);
  const chosen = { mode, until: mode === 'paused' ? now + pauseMs : null };
  await changeWatches(commit, [device], now, () => writeMode(commit.db, device, chosen));
  return toMode(chosen);
}
