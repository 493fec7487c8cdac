import { sql } from 'kysely';
import { StartError } from '../runtime/errors';
import { firstSchema } from './migrations/001-first/schema';
import { secondSchema } from './migrations/002-second/schema';
import { type Engine, type MigrationStep, type SqlWords, WORDS } from './migrations/sql-words';
import { LOCKS } from './postgres';
import type { Database } from './tables';

/** Run in this order, each once. A released one is never edited. */
const MIGRATIONS: Record<string, (words: SqlWords) => MigrationStep[]> = {
  '001-first': firstSchema,
  '002-second': secondSchema,
};

/** The migrations that a database has had. It refuses one that has had any unknown here. */
export async function formatOf(db: Database, what = 'The database'): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`select name from migrations`.execute(db);
  const applied = rows.map((row) => row.name);
  if (applied.every((name) => name in MIGRATIONS)) return applied;
  throw new StartError(`${what} is from a newer release of Farm Climate. Upgrade first.`);
}

export function isOutdated(format: readonly string[]): boolean {
  return format.length > 0 && format.length < Object.keys(MIGRATIONS).length;
}

/** Another encoding would fail only later, at the first Arabic name. */
async function assertSuitable(postgres: Database): Promise<void> {
  const { rows } = await sql<{ encoding: string; may_create: boolean | null }>`
    select current_setting('server_encoding') as encoding,
      has_schema_privilege(current_schema(), 'create') as may_create`.execute(postgres);
  const { encoding, may_create } = rows[0] ?? {};
  if (encoding !== 'UTF8') {
    throw new StartError(`The PostgreSQL database is in ${encoding}. Make one in UTF8 instead.`);
  }
  if (!may_create) {
    throw new StartError("The PostgreSQL role may not make tables. Make it the database's owner.");
  }
}

/** Brings a database to `format`, or to the newest, within the caller's transaction. */
export async function applyMigrations(
  db: Database,
  engine: Engine,
  format: readonly string[] = Object.keys(MIGRATIONS),
): Promise<void> {
  if (engine === 'postgres') {
    await assertSuitable(db);
    await sql`select pg_advisory_xact_lock(${LOCKS.migration})`.execute(db);
  }
  await sql`create table if not exists migrations (name text primary key)`.execute(db);
  const applied = await formatOf(db);
  for (const [name, steps] of Object.entries(MIGRATIONS)) {
    if (applied.includes(name) || !format.includes(name)) continue;
    for (const step of steps(WORDS[engine])) {
      await (typeof step === 'string' ? sql.raw(step).execute(db) : step(db));
    }
    await sql`insert into migrations (name) values (${name})`.execute(db);
  }
}

/** All in one transaction, which Kysely's own migrator does not use on SQLite. */
export function migrate(database: Database, engine: Engine): Promise<void> {
  return database.transaction().execute((db) => applyMigrations(db, engine));
}
