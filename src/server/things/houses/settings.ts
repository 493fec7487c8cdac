import type { HouseRules } from '../../../domain/alarms/watch-state';
import type {
  DeviceSettings,
  DeviceSettingsChange,
  HouseSettings,
} from '../../../domain/api/settings';
import {
  ALL_LIMIT_NAMES,
  findLimitProblems,
  LIMIT_METRICS,
  type Limits,
  newestLimits,
  OPTIONAL_LIMIT_NAMES,
} from '../../../domain/metrics/limits';
import { METRICS, type Metric, SENSOR_RANGES } from '../../../domain/metrics/metrics';
import { notFittedOf } from '../../../domain/metrics/sensors';
import { differences, type Snapshot } from '../../../domain/people/changes';
import { type Author, recordChange } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { findDevice, housesOfDevices } from './device-rows';
import { chooseForMetric, formerUseOf, updateSensor } from './sensors';
import {
  changeWatches,
  type DeviceWatch,
  deviceIn,
  lockDevice,
  lockWatch,
  lockWatches,
  type Watch,
  type WatchedDevice,
} from './watches';

/** The house's own, which wait underneath any flock's. */
export function houseSettings({
  ownLimits,
  alarmDelaySeconds,
  frostBelow,
}: HouseRules): HouseSettings {
  return { ...newestLimits(ownLimits), alarmDelaySeconds, frostBelow: frostBelow ?? undefined };
}

export function deviceSettings({ rules, device }: DeviceWatch): DeviceSettings {
  const notFitted = notFittedOf(device.sensors, METRICS);
  return { ...houseSettings(rules), offlineAfterSeconds: device.offlineAfterSeconds, notFitted };
}

function assertUsable(limits: Limits): void {
  const [problem] = findLimitProblems(limits);
  if (!problem) return;
  const { min, max } = SENSOR_RANGES[LIMIT_METRICS[problem.field]];
  const rule = 'upper' in problem ? `below ${problem.upper}` : `from ${min} to ${max}`;
  throw new HttpError(problem.code, `${problem.field} must be ${rule}.`, problem.field);
}

/** Fields that are not named stay. New limits hold from now, so the past keeps its own. */
async function writeHouseSettings(
  db: Database,
  { house, rules }: Watch,
  change: Partial<HouseSettings>,
  now: number,
): Promise<void> {
  const old = houseSettings(rules);
  const {
    alarmDelaySeconds: alarm_delay_seconds,
    frostBelow: frost_below = null,
    ...limits
  } = { ...old, ...change };
  for (const name of OPTIONAL_LIMIT_NAMES) limits[name] ??= undefined;
  assertUsable(limits);

  if (ALL_LIMIT_NAMES.some((name) => limits[name] !== old[name])) {
    // Only a clock that was set back leaves later entries, and they would undo this one.
    await db
      .deleteFrom('house_limits')
      .where('house', '=', house.number)
      .where('starts_at', '>=', now)
      .execute();
    const entry = { house: house.number, starts_at: now, limits: JSON.stringify(limits) };
    await db.insertInto('house_limits').values(entry).execute();
  }
  await db
    .updateTable('houses')
    .set({ alarm_delay_seconds, frost_below })
    .where('number', '=', house.number)
    .execute();
}

/** Sensors that are outside or only recorded keep that use, where the metric has others. */
async function writeNotFitted(
  db: Database,
  device: WatchedDevice,
  wanted: readonly Metric[],
): Promise<void> {
  const before = notFittedOf(device.sensors, METRICS);
  for (const metric of METRICS) {
    if (wanted.includes(metric) === before.includes(metric)) continue;
    const own = device.sensors.filter((sensor) => sensor.metric === metric);
    if (wanted.includes(metric)) {
      const judged = own.filter(({ use }) => use === 'alarm');
      const chosen = { number: device.number, sensors: judged.length > 0 ? judged : own };
      await chooseForMetric(db, chosen, metric, { use: 'off', off_at: null });
      continue;
    }
    for (const sensor of own.filter(({ use }) => use === 'off')) {
      await updateSensor(db, sensor, { use: formerUseOf(sensor), off_at: null });
    }
  }
}

async function logSettings(
  commit: Commit,
  author: Author,
  subject: string,
  before: Snapshot,
  after: Snapshot,
  copied_from?: string,
): Promise<void> {
  if (differences(before, after).length === 0) return;
  await recordChange(commit, author, {
    action: 'limits_changed',
    subject,
    before,
    after: { ...after, copied_from },
  });
}

export async function changeHouseSettings(
  commit: Commit,
  house: number,
  change: Partial<HouseSettings>,
  author: Author,
  copiedFrom?: string,
): Promise<HouseSettings> {
  const before = await lockWatch(commit, house);
  const [after = before] = await changeWatches(commit, [before], author.now, () =>
    writeHouseSettings(commit.db, before, change, author.now),
  );
  const settings = houseSettings(after.rules);
  await logSettings(
    commit,
    author,
    after.house.name,
    houseSettings(before.rules),
    settings,
    copiedFrom,
  );
  return settings;
}

/** The limits and the delay are its house's. */
export async function changeDeviceSettings(
  commit: Commit,
  number: number,
  { offlineAfterSeconds, notFitted, ...shared }: DeviceSettingsChange,
  author: Author,
): Promise<DeviceSettings> {
  const { db } = commit;
  const before = await lockDevice(commit, number);
  const after = await changeWatches(commit, [before], author.now, async () => {
    await writeHouseSettings(db, before, shared, author.now);
    if (notFitted) await writeNotFitted(db, before.device, notFitted);
    if (offlineAfterSeconds === undefined) return;
    await db
      .updateTable('devices')
      .set({ offline_after_seconds: offlineAfterSeconds })
      .where('number', '=', number)
      .execute();
  });
  const settings = deviceSettings(deviceIn(after, number));
  await logSettings(commit, author, before.house.name, deviceSettings(before), settings);
  return settings;
}

/** Gives other devices' houses one's own limits and alarm delay, all or none, and says how many. */
export async function copyLimits(
  commit: Commit,
  author: Author,
  fromId: string,
  toIds: readonly string[],
): Promise<number> {
  const scope = { farmId: author.farmId, houses: null };
  const source = (await findDevice(commit.db, scope, fromId)).house;
  const named = await housesOfDevices(commit.db, scope, toIds);
  const targets = named.filter((number) => number !== source);
  // All at once, so that they are locked in the order in which everything else locks them.
  await lockWatches(commit, [source, ...targets]);

  const { house, rules } = await lockWatch(commit, source);
  const unset = Object.fromEntries(OPTIONAL_LIMIT_NAMES.map((name) => [name, null]));
  const copy = {
    ...unset,
    ...newestLimits(rules.ownLimits),
    alarmDelaySeconds: rules.alarmDelaySeconds,
  };
  for (const target of targets) await changeHouseSettings(commit, target, copy, author, house.name);
  return targets.length;
}
