import { randomUUID } from 'node:crypto';
import type { Insertable } from 'kysely';
import {
  type BulkResults,
  type CatalogueChange,
  type NewCatalogueEntry,
  newCatalogueEntrySchema,
} from '../../../domain/api/catalogue';
import { DEFAULT_MANUFACTURER } from '../../../domain/devices/devices';
import { serialKey } from '../../../domain/devices/serials';
import { foldName } from '../../people/access/caller';
import { type Commit, inStatements } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError, invalidInput } from '../../platform/http/http-error';
import type { CatalogueTable } from '../tables';
import { findEntryRow } from './entries';

type NewRow = Omit<Insertable<CatalogueTable>, 'revision'>;

/** Its row stays locked until the commit ends, so revisions become visible in their order. */
async function nextRevision(db: Database): Promise<number> {
  const { number } = await db
    .updateTable('catalogue_revision')
    .set((eb) => ({ number: eb('number', '+', 1) }))
    .returning('number')
    .executeTakeFirstOrThrow();
  return number;
}

async function findReserver(db: Database, user: string | null | undefined): Promise<string | null> {
  if (!user) return null;
  const found = await db
    .selectFrom('users')
    .select('id')
    .where((eb) => eb.or([eb('id', '=', user), eb('username_key', '=', foldName(user))]))
    .executeTakeFirst();
  if (!found) throw new HttpError('invalid_input', 'reserved_for: no such user', 'reserved_for');
  return found.id;
}

async function toColumns(db: Database, entry: Omit<NewCatalogueEntry, 'device_serial'>) {
  return {
    model: entry.device_model,
    manufacturer: entry.manufacturer || DEFAULT_MANUFACTURER,
    batch_number: entry.batch_number || null,
    manufacturing_date: entry.manufacturing_date || null,
    notes: entry.notes || null,
    reserved_for: await findReserver(db, entry.reserved_for),
  };
}

async function toRow(db: Database, entry: NewCatalogueEntry, now: number): Promise<NewRow> {
  const columns = await toColumns(db, entry);
  return {
    id: randomUUID(),
    serial: entry.device_serial,
    serial_key: serialKey(entry.device_serial),
    ...columns,
    is_active: 1,
    created_at: now,
  };
}

/** Gives the ids of those added. A serial that is there already, in any spelling, is left as it was. */
async function insertRows(db: Database, rows: readonly NewRow[]): Promise<Set<string>> {
  const added = new Set<string>();
  const revision = await nextRevision(db);
  for (const some of inStatements(rows)) {
    const inserted = await db
      .insertInto('catalogue')
      .values(some.map((row) => ({ ...row, revision })))
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .execute();
    for (const { id } of inserted) added.add(id);
  }
  return added;
}

function serialExists({ serial }: NewRow): HttpError {
  const message = `${serial} is already in the catalogue, in this or another spelling.`;
  return new HttpError('serial_exists', message, 'device_serial');
}

/** Gives the entry's id. */
export async function addEntry(
  { db }: Commit,
  entry: NewCatalogueEntry,
  now: number,
): Promise<string> {
  const row = await toRow(db, entry, now);
  if (!(await insertRows(db, [row])).has(row.id)) throw serialExists(row);
  return row.id;
}

/** A bad entry is skipped, with its reason, and costs no other. */
export async function addEntries(
  { db }: Commit,
  entries: readonly unknown[],
  now: number,
): Promise<BulkResults> {
  const errors: BulkResults['errors'] = [];
  const skip = (index: number, { code, message, field }: HttpError): void => {
    errors.push({ index, code: code === 'serial_exists' ? code : 'invalid_input', message, field });
  };

  const rows = new Map<number, NewRow>();
  for (const [index, sent] of entries.entries()) {
    try {
      const entry = newCatalogueEntrySchema.safeParse(sent);
      if (!entry.success) throw invalidInput(entry.error, 'entry');
      rows.set(index, await toRow(db, entry.data, now));
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      skip(index, error);
    }
  }
  const added = await insertRows(db, [...rows.values()]);
  for (const [index, row] of rows) if (!added.has(row.id)) skip(index, serialExists(row));
  errors.sort((a, b) => a.index - b.index);
  return { added: added.size, skipped: errors.length, errors };
}

/** Fields that are not named stay. */
export async function changeEntry(
  { db }: Commit,
  id: string,
  change: CatalogueChange,
): Promise<void> {
  const row = await findEntryRow(db, id);
  const isActive = change.is_active ?? row.is_active === 1;
  if (!isActive && row.used_by !== null) {
    throw new HttpError(
      'serial_in_use',
      'A farm is using this device, so it cannot be deactivated.',
    );
  }
  const columns = await toColumns(db, { ...row, device_model: row.model, ...change });
  await db
    .updateTable('catalogue')
    .set({ ...columns, is_active: isActive ? 1 : 0, revision: await nextRevision(db) })
    .where('id', '=', id)
    .execute();
}
