import { deviceStateOf } from '../../../domain/alarms/watch-state';
import type { DeviceChange } from '../../../domain/api/devices';
import { serialKey } from '../../../domain/devices/serials';
import { entriesOf } from '../../../domain/metrics/sensors';
import { type Author, recordChange } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { addHouse, findHouse, houseNotFound } from '../houses/houses';
import {
  changeWatches,
  type DeviceWatch,
  deviceIn,
  lockHousesOf,
  type Watch,
} from '../houses/watches';

declare module '../../platform/db/commit' {
  interface Hooks {
    /** The device's own open alarms go with it. */
    onDeviceMove(commit: Commit, device: number, house: number): Promise<unknown>;
  }
}

/** From now its readings are this house's. Those so far stay where they were measured. */
export async function place(
  db: Database,
  device: number,
  house: number,
  now: number,
): Promise<void> {
  const present = db
    .updateTable('placements')
    .where('device', '=', device)
    .where('ended_at', 'is', null);
  const left = await present.set({ ended_at: now }).returning('runs').executeTakeFirst();
  await db.insertInto('placements').values({ device, house, runs: left?.runs }).execute();
  await db.updateTable('sensors').set({ position: null }).where('device', '=', device).execute();
}

async function move(commit: Commit, author: Author, from: DeviceWatch, to: Watch): Promise<void> {
  const { number, name } = from.device;
  const own = deviceStateOf(from.state, number);
  const sensors = entriesOf(own.sensors).map(([channel, live]) => [
    channel,
    { ...live, isFromElsewhere: true },
  ]);
  to.state.devices[number] = { ...own, sensors: Object.fromEntries(sensors) };
  delete from.state.devices[number];
  await place(commit.db, number, to.house.number, author.now);
  await commit.hooks.onDeviceMove(commit, number, to.house.number);
  await recordChange(commit, author, {
    action: 'device_moved',
    subject: name,
    before: { house: from.house.name },
    after: { house: to.house.name },
  });
}

/** A house that has only this device, and its name, is renamed with it. */
export async function changeDevice(
  commit: Commit,
  author: Author,
  number: number,
  change: DeviceChange,
): Promise<void> {
  const { db } = commit;
  const { farmId, now } = author;
  const chosen =
    change.house_id && (await findHouse(db, { farmId, houses: null }, change.house_id));
  const locked = await lockHousesOf(commit, [number], chosen ? [chosen.number] : []);
  const from = deviceIn(locked, number);
  const { device, house } = from;
  const { name = device.name, location = device.location, device_serial = device.serial } = change;
  if (serialKey(device_serial) !== serialKey(device.serial)) {
    const message = 'device_serial: another unit is put in with POST /api/devices/{id}/replace';
    throw new HttpError('invalid_input', message, 'device_serial');
  }
  const isAlone = from.devices.length === 1;
  let target = chosen ? chosen.number : house.number;
  if (change.house_id === null && !isAlone) {
    target = (await addHouse(db, farmId, name, now)).number;
    locked.push(...(await lockHousesOf(commit, [], [target])));
  }
  const to = locked.find((watch) => watch.house.number === target);
  if (!to || to.house.deleted_at !== null) throw houseNotFound();

  await changeWatches(commit, locked, now, async () => {
    await db
      .updateTable('devices')
      .set({ name, location: location || null })
      .where('number', '=', number)
      .execute();
    if (target !== house.number) await move(commit, author, from, to);
    else if (isAlone && house.name === device.name) {
      await db.updateTable('houses').set({ name }).where('number', '=', target).execute();
    }
  });
}
