import { newestLimits } from '../../../domain/metrics/limits';
import type { Author } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import { findDevice } from './devices';
import { findNumbers } from './find-numbers';
import { changeSettings } from './settings';
import { lockWatch, lockWatches } from './watches';

/**
 * Gives other houses one's own limits and alarm delay, all or none, and says how many. The offline
 * window and the fitted sensors belong to a device, and stay.
 */
export async function copyLimits(
  commit: Commit,
  author: Author,
  fromId: string,
  toIds: readonly string[],
): Promise<number> {
  const scope = { farmId: author.farmId, devices: null };
  const source = await findDevice(commit.db, scope, fromId);
  const named = await findNumbers(commit.db, scope, toIds);
  const targets = named.filter((number) => number !== source.number);
  // All at once, so that they are locked in the order in which everything else locks them.
  await lockWatches(commit, [source.number, ...targets]);

  const { rules } = await lockWatch(commit, source.number);
  const copy = {
    ...newestLimits(rules.ownLimits),
    alarmDelaySeconds: rules.alarmDelaySeconds,
  };
  for (const target of targets) await changeSettings(commit, target, copy, author, source.name);
  return targets.length;
}
