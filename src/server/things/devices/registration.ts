import { randomUUID } from 'node:crypto';
import { endWatch } from '../../../domain/alarms/watch';
import { newWatchState } from '../../../domain/alarms/watch-state';
import type { NewDevice, SerialCheck } from '../../../domain/api/devices';
import { isUsableDeviceId } from '../../../domain/devices/devices';
import { toPlainDigits } from '../../../domain/text/typed-number';
import type { Context } from '../../platform/context';
import { type Commit, isUniqueViolation } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { expireCommands } from './commands';
import { lockWatch, saveWatch } from './watches';

const INVALID_SERIAL = 'Invalid or unregistered device serial';
const USED_SERIAL = 'Serial already in use';

interface Owner {
  farmId: string;
  userId: string;
}

/**
 * A serial that is inactive, or reserved for someone else, looks like one that does not exist.
 * A phone types small letters, and an Arabic keyboard its own digits, for those on the label.
 */
async function findSerial(db: Database, serial: string, userId: string) {
  const plain = toPlainDigits(serial);
  const spellings = [serial, plain, plain.toUpperCase(), plain.toLowerCase()];
  const entries = await db
    .selectFrom('catalogue')
    .leftJoin('devices', (join) =>
      join.onRef('catalogue_id', '=', 'catalogue.id').on('archived_at', 'is', null),
    )
    .select(['catalogue.id', 'serial', 'model', 'manufacturer', 'devices.number as used_by'])
    .where('serial', 'in', spellings)
    .where('is_active', '=', 1)
    .where((eb) => eb.or([eb('reserved_for', 'is', null), eb('reserved_for', '=', userId)]))
    .execute();
  return entries.sort((a, b) => spellings.indexOf(a.serial) - spellings.indexOf(b.serial))[0];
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

async function freeCatalogueId(db: Database, serial: string, userId: string): Promise<string> {
  const entry = await findSerial(db, serial, userId);
  if (!entry) throw new HttpError('invalid_serial', INVALID_SERIAL, 'device_serial');
  if (entry.used_by !== null) throw new HttpError('serial_in_use', USED_SERIAL, 'device_serial');
  return entry.id;
}

async function insertDevice(commit: Commit, owner: Owner, input: NewDevice, now: number) {
  const { db } = commit;
  const catalogue_id = await freeCatalogueId(db, input.device_serial, owner.userId);
  const named = { device_id: input.device_id, name: input.name, location: input.location || null };
  commit.touchFarm(owner.farmId);

  // A farm that had this serial before gets the same device back, with its history.
  const restored = await db
    .updateTable('devices')
    .set({ ...named, archived_at: null })
    .where('farm_id', '=', owner.farmId)
    .where('catalogue_id', '=', catalogue_id)
    .returning('id')
    .executeTakeFirst();
  if (restored) return restored.id;

  const settings = { alarm_delay_seconds: 0, not_fitted: '[]' };
  const identity = { id: randomUUID(), farm_id: owner.farmId, catalogue_id, created_at: now };
  const { number } = await db
    .insertInto('devices')
    .values({ ...identity, ...named, ...settings })
    .returning('number')
    .executeTakeFirstOrThrow();
  const watch = JSON.stringify(newWatchState());
  await db
    .insertInto('device_states')
    .values({ device: number, watch, condition: '', reading_count: 0 })
    .execute();
  return identity.id;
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
    await freeCatalogueId(context.db, input.device_serial, owner.userId);
    throw new HttpError('device_id_taken', 'This farm already has that device id.', 'device_id');
  }
}

/** Keeps the history, and frees the serial. The device's key, EUI, topics, alarms and commands end here. */
export async function archiveDevice(commit: Commit, number: number, now: number): Promise<void> {
  const watch = await lockWatch(commit, number);
  await saveWatch(commit, watch, endWatch(watch.state, watch.rules, now), now);
  await expireCommands(commit.db, number, now);
  await commit.db.deleteFrom('mqtt_bindings').where('device', '=', number).execute();
  await commit.db
    .updateTable('devices')
    .set({ archived_at: now, key_hash: null, eui: null })
    .where('number', '=', number)
    .execute();
  commit.touchFarm(watch.device.farm_id);
}
