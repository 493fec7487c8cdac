import { randomUUID } from 'node:crypto';
import type { NewDevice, SerialCheck } from '../../../domain/api/devices';
import { isUsableDeviceId } from '../../../domain/devices/devices';
import { closestTwin, serialKey } from '../../../domain/devices/serials';
import { type Author, recordChange } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import { type Commit, isUniqueViolation } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { addHouse, findHouse, houseNotFound } from '../houses/houses';
import { changeWatches, lockDevice, lockHousesOf } from '../houses/watches';
import { expireCommands } from './commands';
import { place } from './moving';

const INVALID_SERIAL = 'Invalid or unregistered device serial';
const USED_SERIAL = 'Serial already in use';

interface Owner {
  farmId: string;
  userId: string;
}

/** A serial that is inactive, or reserved for someone else, looks like one that does not exist. */
async function findSerial(db: Database, serial: string, userId: string) {
  const entries = await db
    .selectFrom('catalogue')
    .leftJoin('devices', (join) =>
      join.onRef('catalogue_id', '=', 'catalogue.id').on('archived_at', 'is', null),
    )
    .select(['catalogue.id', 'serial', 'model', 'manufacturer', 'devices.number as used_by'])
    .where('serial_key', '=', serialKey(serial))
    .where('is_active', '=', 1)
    .where((eb) => eb.or([eb('reserved_for', 'is', null), eb('reserved_for', '=', userId)]))
    .orderBy('twin')
    .execute();
  return closestTwin(entries, serial);
}

export async function checkSerial(
  db: Database,
  serial: string,
  userId: string,
): Promise<SerialCheck> {
  const entry = await findSerial(db, serial, userId);
  if (!entry) return { valid: false, used: false, device_info: null, message: INVALID_SERIAL };
  const used = entry.used_by !== null;
  const device_info = { model: entry.model, manufacturer: entry.manufacturer };
  return { valid: true, used, device_info, message: used ? USED_SERIAL : 'Valid company device' };
}

async function freeEntry(db: Database, serial: string, userId: string) {
  const entry = await findSerial(db, serial, userId);
  if (!entry) throw new HttpError('invalid_serial', INVALID_SERIAL, 'device_serial');
  if (entry.used_by !== null) throw new HttpError('serial_in_use', USED_SERIAL, 'device_serial');
  return entry;
}

async function insertDevice(commit: Commit, owner: Owner, input: NewDevice, now: number) {
  const { db } = commit;
  const { id: catalogue_id } = await freeEntry(db, input.device_serial, owner.userId);
  const named = { device_id: input.device_id, name: input.name, location: input.location || null };
  const chosen =
    input.house_id && (await findHouse(db, { farmId: owner.farmId, houses: null }, input.house_id));

  // A farm that had this serial before gets the same device back, with its history.
  const former = await db
    .selectFrom('devices')
    .innerJoin('placements', 'device', 'devices.number')
    .select(['devices.number', 'id', 'house'])
    .where('farm_id', '=', owner.farmId)
    .where('catalogue_id', '=', catalogue_id)
    .where('ended_at', 'is', null)
    .executeTakeFirst();
  const house = chosen
    ? chosen.number
    : (former?.house ?? (await addHouse(db, owner.farmId, input.name, now)).number);
  const id = former?.id ?? randomUUID();
  const locked = await lockHousesOf(commit, [], [house]);
  // It may have been deleted while we waited for the lock.
  if (chosen && locked[0]?.house.deleted_at !== null) throw houseNotFound();
  await changeWatches(commit, locked, now, async () => {
    if (former) {
      await db
        .updateTable('devices')
        .set({ ...named, archived_at: null })
        .where('id', '=', id)
        .execute();
      if (former.house !== house) return place(db, former.number, house, now);
      const isAlone = !chosen && locked[0]?.devices.length === 0;
      const change = { deleted_at: null, name: isAlone ? input.name : undefined };
      return db.updateTable('houses').set(change).where('number', '=', house).execute();
    }
    const { number } = await db
      .insertInto('devices')
      .values({ id, farm_id: owner.farmId, catalogue_id, created_at: now, ...named })
      .returning('number')
      .executeTakeFirstOrThrow();
    return place(db, number, house, now);
  });
  return id;
}

/** Gives the device's UUID. */
export async function addDevice(context: Context, owner: Owner, input: NewDevice): Promise<string> {
  if (!isUsableDeviceId(input.device_id)) {
    const message = 'A device id is printable text without "/", and no UUID or word of a route.';
    throw new HttpError('invalid_device_id', message, 'device_id');
  }
  try {
    return await context.commit((commit) => insertDevice(commit, owner, input, context.clock()));
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    // Someone may have taken the serial meanwhile; otherwise it is the id that clashes.
    await freeEntry(context.db, input.device_serial, owner.userId);
    throw new HttpError('device_id_taken', 'This farm already has that device id.', 'device_id');
  }
}

/** Keeps the history, and frees the serial. The device's key, EUI, topics, alarms and commands end here. */
export async function archiveDevice(commit: Commit, number: number, now: number): Promise<void> {
  const { db } = commit;
  await changeWatches(commit, [await lockDevice(commit, number)], now, async () => {
    await expireCommands(db, number, now);
    await db.deleteFrom('mqtt_bindings').where('device', '=', number).execute();
    await db
      .updateTable('devices')
      .set({ archived_at: now, key_hash: null, eui: null })
      .where('number', '=', number)
      .execute();
  });
}

/**
 * Another unit takes the device's place. Its sensors take over the old ones, with their history and
 * their alarms, and until they do the old ones turn stale as if it had fallen silent.
 */
export async function replaceUnit(
  commit: Commit,
  author: Author,
  number: number,
  { serial, userId }: { serial: string; userId: string },
): Promise<void> {
  const { db } = commit;
  const watch = await lockDevice(commit, number);
  const { device, state } = watch;
  const entry = await freeEntry(db, serial, userId);
  await changeWatches(commit, [watch], author.now, async () => {
    await expireCommands(db, number, author.now);
    await db
      .updateTable('catalogue')
      .set({ factory_key_hash: null })
      .where('id', '=', device.catalogue_id)
      .execute();
    await db
      .updateTable('devices')
      .set({ catalogue_id: entry.id, key_hash: null, eui: null })
      .where('number', '=', number)
      .execute();
    // An offset made up for the old sensor's error, and the new one may well start far from it.
    await db
      .updateTable('sensors')
      .set((eb) => ({ former_key: eb.fn.coalesce('key', 'former_key'), key: null, calibration: 0 }))
      .where('device', '=', number)
      .execute();
    await db
      .updateTable('placements')
      .set({ runs: null })
      .where('number', '=', device.placement)
      .execute();
    const own = state.devices[number];
    if (own) state.devices[number] = { ...own, info: undefined };
  });
  await recordChange(commit, author, {
    action: 'device_replaced',
    subject: device.name,
    before: { serial: device.serial },
    after: { serial: entry.serial },
  });
}
