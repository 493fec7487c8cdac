import type { Display, DisplayChange } from '../../../domain/api/displays';
import type { Snapshot } from '../../../domain/people/changes';
import { type Author, recordChange } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import { changeDisplay, findDisplay } from './displays';

function snapshotOf({ name, devices, settings }: Display): Snapshot {
  const { dimming: dim } = settings;
  const dimming = dim && `${dim.start}–${dim.end}, ${dim.brightness}%`;
  return { ...settings, name, devices, dimming };
}

/** Changes a display that exists, and logs what changed. */
export async function editDisplay(
  commit: Commit,
  author: Author,
  id: string,
  change: DisplayChange,
): Promise<Display> {
  const { farmId } = author;
  const before = snapshotOf(await findDisplay(commit.db, farmId, id));
  const display = await changeDisplay(commit, { farmId, devices: null }, id, change);
  const logged = { subject: display.name, before, after: snapshotOf(display) };
  await recordChange(commit, author, { action: 'display_changed', ...logged });
  return display;
}
