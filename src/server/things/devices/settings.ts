import { changeRules } from '../../../domain/alarms/watch';
import type { WatchRules } from '../../../domain/alarms/watch-state';
import type { DeviceSettings, DeviceSettingsChange } from '../../../domain/api/settings';
import {
  findLimitProblems,
  LIMIT_METRICS,
  LIMIT_NAMES,
  type Limits,
  newestLimits,
} from '../../../domain/metrics/limits';
import { METRICS, SENSOR_RANGES } from '../../../domain/metrics/metrics';
import { differences } from '../../../domain/people/changes';
import { type Author, recordChange } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import { HttpError } from '../../platform/http/http-error';
import { findDevice, findNumbers } from './devices';
import { lockWatch, lockWatches, saveWatch } from './watches';

/** The device's own settings, which wait underneath any flock's. */
export function ownSettings(rules: WatchRules): DeviceSettings {
  const { ownLimits, offlineAfterSeconds, alarmDelaySeconds, notFitted } = rules;
  return {
    ...newestLimits(ownLimits),
    offlineAfterSeconds,
    alarmDelaySeconds,
    notFitted: [...notFitted],
  };
}

function assertUsable(limits: Limits): void {
  const [problem] = findLimitProblems(limits);
  if (!problem) return;
  const { min, max } = SENSOR_RANGES[LIMIT_METRICS[problem.field]];
  const rule = 'upper' in problem ? `below ${problem.upper}` : `from ${min} to ${max}`;
  throw new HttpError(problem.code, `${problem.field} must be ${rule}.`, problem.field);
}

/** Fields that are not named stay. New limits hold from now, so the past keeps its own. */
export async function changeSettings(
  commit: Commit,
  device: number,
  change: DeviceSettingsChange,
  author: Author,
  copiedFrom?: string,
): Promise<DeviceSettings> {
  const { now } = author;
  const before = await lockWatch(commit, device);
  const old = ownSettings(before.rules);
  const { offlineAfterSeconds, alarmDelaySeconds, notFitted, ...limits } = { ...old, ...change };
  assertUsable(limits);

  if (LIMIT_NAMES.some((name) => limits[name] !== old[name])) {
    // Only a clock that was set back leaves later entries, and they would undo this one.
    await commit.db
      .deleteFrom('device_limits')
      .where('device', '=', device)
      .where('starts_at', '>=', now)
      .execute();
    const entry = { device, starts_at: now, limits: JSON.stringify(limits) };
    await commit.db.insertInto('device_limits').values(entry).execute();
  }
  await commit.db
    .updateTable('devices')
    .set({
      offline_after_seconds: offlineAfterSeconds,
      alarm_delay_seconds: alarmDelaySeconds,
      not_fitted: JSON.stringify(METRICS.filter((metric) => notFitted.includes(metric))),
    })
    .where('number', '=', device)
    .execute();

  const after = await lockWatch(commit, device);
  await saveWatch(commit, after, changeRules(after.state, before.rules, after.rules, now), now);
  commit.touchFarm(after.device.farm_id);
  const settings = ownSettings(after.rules);
  if (differences(old, settings).length > 0) {
    const logged = { before: old, after: { ...settings, copied_from: copiedFrom } };
    await recordChange(commit, author, {
      action: 'limits_changed',
      subject: after.device.name,
      ...logged,
    });
  }
  return settings;
}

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
