import type { Selectable } from 'kysely';
import type { Device } from '../../../domain/api/devices';
import { isUuid } from '../../../domain/devices/devices';
import { toIso } from '../../../domain/time/durations';
import type { Scope } from '../../people/access/caller';
import { type ForList, preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import type { DeviceStatesTable, DevicesTable } from '../tables';

export interface DeviceRow extends Selectable<DevicesTable>, Selectable<DeviceStatesTable> {
  serial: string;
  model: string;
  factory_key_hash: string | null;
}

/** Orders "House 2" before "House 10". */
const BY_NAME = new Intl.Collator('en', { numeric: true });

function selectDevices(db: Database) {
  return db
    .selectFrom('devices')
    .innerJoin('device_states', 'device_states.device', 'devices.number')
    .innerJoin('catalogue', 'catalogue.id', 'devices.catalogue_id')
    .selectAll(['devices', 'device_states'])
    .select(['serial', 'model', 'factory_key_hash'])
    .where('archived_at', 'is', null);
}

function selectInScope(db: Database, { farmId, devices }: Scope) {
  const ofFarm = selectDevices(db).where('farm_id', '=', farmId);
  return devices ? ofFarm.where('number', 'in', devices) : ofFarm;
}

export function deviceNotFound(): HttpError {
  return new HttpError('device_not_found', 'There is no such device in this farm.');
}

export async function listDevices(db: Database, scope: Scope): Promise<DeviceRow[]> {
  const rows = await selectInScope(db, scope).orderBy('number').execute();
  return rows.sort((a, b) => BY_NAME.compare(a.name, b.name));
}

/** By its UUID or its own id. Another farm's device is as unknown as one that does not exist. */
export async function findDevice(db: Database, scope: Scope, id: string): Promise<DeviceRow> {
  const devices = selectInScope(db, scope);
  const named = isUuid(id)
    ? devices.where('devices.id', '=', id.toLowerCase())
    : devices.where('device_id', '=', id);
  const device = await named.executeTakeFirst();
  if (!device) throw deviceNotFound();
  return device;
}

/** The one device named, or all that the caller may see. */
export async function chooseDevices(db: Database, scope: Scope, id?: string): Promise<DeviceRow[]> {
  return id ? [await findDevice(db, scope, id)] : listDevices(db, scope);
}

/** For the server's own work, which is not bound to a farm. */
export const devicesByNumber: ForList<number, DeviceRow> = preparedForList(
  'integer',
  (db, numbers) => selectDevices(db).where('number', 'in', numbers).orderBy('number'),
);

/** A serial's factory key serves until its device is given a key of its own. */
export function currentKeyHash(
  row: Pick<DeviceRow, 'key_hash' | 'factory_key_hash'>,
): string | null {
  return row.key_hash ?? row.factory_key_hash;
}

export function toDevice(row: DeviceRow): Device {
  return {
    id: row.id,
    device_id: row.device_id,
    device_serial: row.serial,
    name: row.name,
    location: row.location,
    is_active: row.archived_at === null,
    device_model: row.model,
    reading_count: row.reading_count,
    last_reading: toIso(row.last_reading_at),
    has_key: currentKeyHash(row) !== null,
    created_at: toIso(row.created_at),
  };
}

/** The numbers of the devices named, each once. */
export async function findNumbers(
  db: Database,
  scope: Scope,
  ids: readonly string[],
): Promise<number[]> {
  const numbers = new Set<number>();
  for (const id of ids) numbers.add((await findDevice(db, scope, id)).number);
  return [...numbers];
}
