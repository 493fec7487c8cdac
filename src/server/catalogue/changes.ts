import { randomUUID } from 'node:crypto';
import {
  type BulkResults,
  type CatalogueChange,
  type NewCatalogueEntry,
  newCatalogueEntrySchema,
} from '../../domain/api/catalogue';
import { DEFAULT_MANUFACTURER } from '../../domain/manufacturer';
import { foldName } from '../auth/users';
import type { Commit } from '../db/commit';
import type { Database } from '../db/tables';
import { invalidInput, Refusal } from '../http/refusal';
import { findEntryRow } from './entries';

async function findReserver(db: Database, user: string | null | undefined): Promise<string | null> {
  if (!user) return null;
  const found = await db
    .selectFrom('users')
    .select('id')
    .where((eb) => eb.or([eb('id', '=', user), eb('username_key', '=', foldName(user))]))
    .executeTakeFirst();
  if (!found) throw new Refusal('invalid_input', 'reserved_for: no such user', 'reserved_for');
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

/** Gives the entry's id. */
export async function addEntry(
  { db }: Commit,
  entry: NewCatalogueEntry,
  now: number,
): Promise<string> {
  const serial = entry.device_serial;
  const columns = await toColumns(db, entry);
  const added = await db
    .insertInto('catalogue')
    .values({ id: randomUUID(), serial, ...columns, is_active: 1, created_at: now })
    .onConflict((conflict) => conflict.column('serial').doNothing())
    .returning('id')
    .executeTakeFirst();
  if (added) return added.id;
  throw new Refusal('serial_exists', `${serial} is already in the catalogue.`, 'device_serial');
}

/** A bad entry is skipped, with its reason, and costs no other. */
export async function addEntries(
  commit: Commit,
  entries: readonly unknown[],
  now: number,
): Promise<BulkResults> {
  const errors: BulkResults['errors'] = [];
  for (const [index, sent] of entries.entries()) {
    try {
      const entry = newCatalogueEntrySchema.safeParse(sent);
      if (!entry.success) throw invalidInput(entry.error, 'entry');
      await addEntry(commit, entry.data, now);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const code = error.code === 'serial_exists' ? error.code : 'invalid_input';
      errors.push({ index, code, message: error.message, field: error.field });
    }
  }
  return { added: entries.length - errors.length, skipped: errors.length, errors };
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
    throw new Refusal('serial_in_use', 'A farm is using this device, so it cannot be deactivated.');
  }
  const columns = await toColumns(db, { ...row, device_model: row.model, ...change });
  await db
    .updateTable('catalogue')
    .set({ ...columns, is_active: isActive ? 1 : 0 })
    .where('id', '=', id)
    .execute();
}
