/** Gives each serial its key. Those that turn out to share one are numbered, and all stay. */
import { sql } from 'kysely';
import { serialKey } from '../../../../../domain/devices/serials';
import type { Connection, MigrationStep } from '../sql-words';

/** `upper` follows the locale on PostgreSQL and knows only ASCII on SQLite. Most need no change. */
async function foldSerials(db: Connection): Promise<void> {
  const { rows } = await sql<{ id: string; serial: string; serial_key: string }>`
    select id, serial, serial_key from catalogue order by created_at, id`.execute(db);
  const counts = new Map<string, number>();
  for (const { id, serial, serial_key } of rows) {
    const key = serialKey(serial);
    const twin = counts.get(key) ?? 0;
    counts.set(key, twin + 1);
    if (key === serial_key && twin === 0) continue;
    await sql`update catalogue set serial_key = ${key}, twin = ${twin} where id = ${id}`.execute(
      db,
    );
  }
}

export function serials(): MigrationStep[] {
  return [
    "alter table catalogue add column serial_key text not null default ''",
    'alter table catalogue add column twin integer not null default 0',
    'update catalogue set serial_key = upper(serial)',
    foldSerials,
    'create unique index serial_keys on catalogue (serial_key, twin)',
    'alter table catalogue add column revision bigint not null default 0',
    'create table catalogue_revision (number bigint primary key)',
    'insert into catalogue_revision values (0)',
  ];
}
