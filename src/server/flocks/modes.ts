import type { Mode, ModeChange } from '../../domain/api/flocks';
import { type ChosenMode, modeAt, PAUSE_MINUTES } from '../../domain/flocks/modes';
import type { Snapshot } from '../../domain/team/changes';
import { MINUTE_MS, toIso } from '../../domain/time';
import { changeWatches } from '../alarms/watches';
import type { Commit } from '../db/commit';
import type { Database } from '../db/tables';
import { type Author, recordChange } from '../team/change-log';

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

function snapshotOf({ mode, until }: ChosenMode): Snapshot {
  return { mode, paused_until: mode === 'paused' ? toIso(until) : undefined };
}

export async function changeMode(
  commit: Commit,
  device: number,
  { mode, minutes }: ModeChange,
  author: Author,
): Promise<Mode> {
  const { now } = author;
  const pauseMs = Math.ceil((minutes ?? PAUSE_MINUTES.usual) * MINUTE_MS);
  const chosen = { mode, until: mode === 'paused' ? now + pauseMs : null };
  await changeWatches(commit, [device], now, async (watches) => {
    await writeMode(commit.db, device, chosen);
    for (const watch of watches) {
      const states = {
        before: snapshotOf(modeAt(watch.rules.mode, now)),
        after: snapshotOf(chosen),
      };
      await recordChange(commit, author, {
        action: 'mode_changed',
        subject: watch.device.name,
        ...states,
      });
    }
  });
  return toMode(chosen);
}
