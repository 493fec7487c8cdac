import { type RawBuilder, type Selectable, sql } from 'kysely';
import { connectionOf, newestReadingAt } from '../../../domain/alarms/device-condition';
import { deviceStateOf } from '../../../domain/alarms/watch-state';
import type { CatalogueEntry, CataloguePage, CatalogueQuery } from '../../../domain/api/catalogue';
import { serialKey } from '../../../domain/devices/serials';
import { toIso } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import { preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { devicesByNumber } from '../houses/device-rows';
import { type DeviceWatch, eachDevice, loadWatches } from '../houses/watches';
import type { CatalogueTable } from '../tables';

interface EntryRow extends Selectable<CatalogueTable> {
  used_by: number | null;
}

function selectEntries(db: Database) {
  return db
    .selectFrom('catalogue')
    .leftJoin('devices', (join) =>
      join.onRef('catalogue_id', '=', 'catalogue.id').on('archived_at', 'is', null),
    )
    .selectAll('catalogue')
    .select('devices.number as used_by');
}

function toEntry(row: EntryRow, watch: DeviceWatch | undefined, now: number): CatalogueEntry {
  const state = watch && deviceStateOf(watch.state, watch.device.number);
  const connection = state ? connectionOf(state, watch.device, now) : 'waiting';
  const { id, manufacturer, batch_number, manufacturing_date, notes, reserved_for } = row;
  return {
    id,
    device_serial: row.serial,
    device_model: row.model,
    manufacturer,
    batch_number,
    manufacturing_date,
    notes,
    is_active: row.is_active === 1,
    last_activity: state ? toIso(newestReadingAt(state)) : null,
    online: connection === 'waiting' ? null : connection === 'online',
    devices_count: watch ? 1 : 0,
    used_by_devices: watch ? `${watch.device.name} (${watch.device.device_id})` : null,
    reserved_for,
    has_factory_key: row.factory_key_hash !== null,
    created_at: toIso(row.created_at),
  };
}

async function watchesOf(
  db: Database,
  rows: readonly EntryRow[],
): Promise<Map<string, DeviceWatch>> {
  const devices = await devicesByNumber(
    db,
    rows.flatMap((row) => row.used_by ?? []),
  );
  const watches = await loadWatches(
    db,
    devices.map(({ house }) => house),
  );
  return new Map(eachDevice(watches).map((one) => [one.device.catalogue_id, one]));
}

export async function findEntryRow(db: Database, id: string): Promise<EntryRow> {
  const row = await selectEntries(db).where('catalogue.id', '=', id).executeTakeFirst();
  if (!row) throw new HttpError('not_found', 'There is no such device in the catalogue.');
  return row;
}

export async function findEntry({ db, clock }: Context, id: string): Promise<CatalogueEntry> {
  const row = await findEntryRow(db, id);
  return toEntry(row, (await watchesOf(db, [row])).get(id), clock());
}

const entriesById = preparedForList('text', (db, ids) =>
  selectEntries(db).where('catalogue.id', 'in', ids),
);

/** In the order of `ids`, each with the device that uses it. */
export async function loadEntries(
  db: Database,
  ids: readonly string[],
  now: number,
): Promise<{ entry: CatalogueEntry; watch: DeviceWatch | undefined }[]> {
  const rows = new Map((await entriesById(db, ids)).map((row) => [row.id, row]));
  const watches = await watchesOf(db, [...rows.values()]);
  return ids.flatMap((id) => {
    const [row, watch] = [rows.get(id), watches.get(id)];
    return row ? { entry: toEntry(row, watch, now), watch } : [];
  });
}

function serialOrModelHolds(text: string): RawBuilder<boolean> {
  const [typed, key] = [text, serialKey(text)].map((each) => `%${each.replace(/[!%_]/g, '!$&')}%`);
  return sql<boolean>`(serial_key like ${key} escape '!'
    or lower(model) like lower(${typed}) escape '!' or lower(model) like lower(${key}) escape '!')`;
}

export async function listEntries(
  { db, clock }: Context,
  { page, limit, search = '' }: CatalogueQuery,
): Promise<CataloguePage> {
  const matching = selectEntries(db).where(serialOrModelHolds(search));
  const { total } = await matching
    .clearSelect()
    .select((eb) => eb.fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  const rows = await matching
    .orderBy('catalogue.created_at', 'desc')
    .orderBy('serial')
    .limit(limit)
    .offset((page - 1) * limit)
    .execute();
  const watches = await watchesOf(db, rows);
  return {
    data: rows.map((row) => toEntry(row, watches.get(row.id), clock())),
    pagination: { page, limit, total, pages: Math.ceil(total / limit) },
  };
}
