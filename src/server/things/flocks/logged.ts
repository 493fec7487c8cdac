/** What the farm's log says of flocks. */
import type { ChangeAction, Snapshot } from '../../../domain/people/changes';
import { type Author, type Change, recordChange } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import { listDevices } from '../devices/devices';
import { loadFlock } from './flocks';

/** A preset's name stands for its curve. */
export async function flockSnapshot({ db }: Commit, author: Author, id: string): Promise<Snapshot> {
  const { alarms, curve, ...flock } = await loadFlock(db, author.farmId, id, author.now);
  const points = curve.map(({ day, target }) => `${day}: ${target} °C`);
  const all = await listDevices(db, { farmId: author.farmId, devices: null });
  const devices = all
    .filter(({ device_id }) => flock.devices.includes(device_id))
    .map(({ name }) => name);
  return { ...flock, ...alarms, devices, curve: flock.preset === 'custom' ? points : undefined };
}

/** A flock with no name goes by its houses. One that comes or goes is given in outline. */
export function recordFlockChange(
  commit: Commit,
  author: Author,
  action: ChangeAction,
  { before, after }: Pick<Change, 'before' | 'after'>,
): Promise<void> {
  const { name, devices, preset, placed_on } = after ?? before ?? {};
  const subject = [name ?? devices].flat().join(', ');
  const outline = { devices, preset, placed_on };
  const states =
    before && after ? { before, after } : { before: before && outline, after: after && outline };
  return recordChange(commit, author, { action, subject, ...states });
}
