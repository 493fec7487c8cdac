import type { Selectable } from 'kysely';
import type { Device } from '../../../domain/api/devices';
import { isUuid } from '../../../domain/devices/devices';
import { byName } from '../../../domain/text/name-order';
import { toIso } from '../../../domain/time/durations';
import type { Scope } from '../../people/access/caller';
import { type ForList, preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import type { DevicesTable, PlacementsTable } from '../tables';

/** A device in one of its placements: the present one, unless it is asked for as history. */
export interface DeviceRow
  extends Selectable<DevicesTable>,
    Omit<Selectable<PlacementsTable>, 'number' | 'device'> {
  placement: number;
  house_id: string;
  serial: string;
  model: string;
  factory_key_hash: string | null;
}

function selectPlacements(db: Database) {
  return db
    .selectFrom('devices')
    .innerJoin('placements', 'placements.device', 'devices.number')
    .innerJoin('houses', 'houses.number', 'placements.house')
    .innerJoin('catalogue', 'catalogue.id', 'devices.catalogue_id')
    .selectAll('devices')
    .select(['placements.number as placement', 'house', 'houses.id as house_id', 'ended_at'])
    .select(['runs', 'reading_count', 'first_reading_at', 'last_reading_at'])
    .select(['packed_until', 'loose_rows', 'pruned_before'])
    .select(['serial', 'model', 'factory_key_hash'])
    .orderBy('devices.number');
}

function selectDevices(db: Database) {
  return selectPlacements(db).where('archived_at', 'is', null).where('ended_at', 'is', null);
}

type Selection = ReturnType<typeof selectPlacements>;

function inScope(devices: Selection, { farmId, houses }: Scope): Selection {
  const ofFarm = devices.where('devices.farm_id', '=', farmId);
  return houses ? ofFarm.where('house', 'in', houses) : ofFarm;
}

/** By its UUID or its own id. */
function named(devices: Selection, id: string): Selection {
  return isUuid(id)
    ? devices.where('devices.id', '=', id.toLowerCase())
    : devices.where('device_id', '=', id);
}

export function deviceNotFound(): HttpError {
  return new HttpError('device_not_found', 'There is no such device in this farm.');
}

export async function listDevices(db: Database, scope: Scope): Promise<DeviceRow[]> {
  return (await inScope(selectDevices(db), scope).execute()).sort(byName);
}

/** Another farm's device is as unknown as one that does not exist. */
export async function findDevice(db: Database, scope: Scope, id: string): Promise<DeviceRow> {
  const device = await named(inScope(selectDevices(db), scope), id).executeTakeFirst();
  if (!device) throw deviceNotFound();
  return device;
}

/** Where the readings are of the one device named, or of all: in each house that the caller may see. */
export async function listPlacements(
  db: Database,
  scope: Scope,
  id?: string,
): Promise<DeviceRow[]> {
  const all = inScope(selectPlacements(db), scope)
    .where('archived_at', 'is', null)
    .orderBy('placement');
  const rows = await (id ? named(all, id) : all).execute();
  if (id && rows.length === 0) throw deviceNotFound();
  return rows.sort(byName);
}

/** Of every device that has ever been in it, those that were removed included. */
export function placementsOfHouse(db: Database, house: number): Promise<DeviceRow[]> {
  return selectPlacements(db).where('house', '=', house).orderBy('placement').execute();
}

/** For the server's own work, which is not bound to a farm. */
export const devicesByNumber: ForList<number, DeviceRow> = preparedForList(
  'integer',
  (db, numbers) => selectDevices(db).where('devices.number', 'in', numbers),
);

export const devicesOfHouses: ForList<number, DeviceRow> = preparedForList(
  'integer',
  (db, houses) => selectDevices(db).where('house', 'in', houses),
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
    house_id: row.house_id,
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

/** The numbers of the houses that the devices named are in now, each once. */
export async function housesOfDevices(
  db: Database,
  scope: Scope,
  ids: readonly string[],
): Promise<number[]> {
  const numbers = new Set<number>();
  for (const id of ids) numbers.add((await findDevice(db, scope, id)).house);
  return [...numbers];
}
