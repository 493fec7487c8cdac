/** Copies between the two engines. Tables and columns come from the schema, never from a list. */
import type Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import type { Database } from '../../platform/db/tables';
import { causeOf } from '../../platform/runtime/errors';

const ROWS_A_STEP = 500;

type Row = Record<string, unknown>;

export function tablesOf(sqlite: Sqlite.Database): string[] {
  const tables = "select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*'";
  return sqlite.prepare<[], string>(tables).pluck().all();
}

/** Both sides have the same format. `postgres` is a transaction that sees one moment. */
export async function copyFromPostgres(
  postgres: Database,
  sqlite: Sqlite.Database,
  signal?: AbortSignal,
): Promise<void> {
  sqlite.pragma('foreign_keys = OFF');
  sqlite.exec('begin');
  for (const table of tablesOf(sqlite)) {
    const columns = sqlite.prepare(`select * from "${table}"`).columns();
    const insert = sqlite.prepare(
      `insert into "${table}" values (${columns.map(({ name }) => `@${name}`)})`,
    );
    sqlite.exec(`delete from "${table}"`);
    await sql`declare whole no scroll cursor for table ${sql.id(table)}`.execute(postgres);
    for (;;) {
      signal?.throwIfAborted();
      const { rows } = await sql<Row>`fetch ${sql.lit(ROWS_A_STEP)} from whole`.execute(postgres);
      if (rows.length === 0) break;
      for (const row of rows) insert.run(row);
    }
    await sql`close whole`.execute(postgres);
  }
  sqlite.exec('commit');
}

function* stepsOf(sqlite: Sqlite.Database, table: string): Generator<Row[]> {
  const rows: Row[] = [];
  for (const row of sqlite.prepare<[], Row>(`select * from "${table}"`).iterate()) {
    if (rows.push(row) === ROWS_A_STEP) yield rows.splice(0);
  }
  if (rows.length > 0) yield rows;
}

function withBytesAsText(row: Row): Row {
  for (const name in row) {
    const value = row[name];
    if (Buffer.isBuffer(value)) row[name] = `\\x${value.toString('hex')}`;
  }
  return row;
}

/** Lifts the foreign keys while `work` runs, so that no order of rows matters, and then checks them. */
async function withoutForeignKeys(db: Database, tables: string[], work: () => Promise<void>) {
  const { rows: keys } = await sql<{ owner: string; name: string; rule: string }>`
    select conrelid::regclass::text as owner, conname as name, pg_get_constraintdef(oid) as rule
    from pg_constraint where contype = 'f' and conrelid = any(${tables}::regclass[])`.execute(db);
  for (const { owner, name } of keys) {
    await sql`alter table ${sql.raw(owner)} drop constraint ${sql.id(name)}`.execute(db);
  }
  await work();
  for (const { owner, name, rule } of keys) {
    await sql`alter table ${sql.raw(owner)} add constraint ${sql.id(name)} ${sql.raw(rule)}`.execute(
      db,
    );
  }
}

/** Rows came with their numbers, so the next to be added must follow the highest. */
async function continueNumbering(db: Database, tables: string[]): Promise<void> {
  const { rows } = await sql<{ owner: string; name: string }>`
    select attrelid::regclass::text as owner, attname as name from pg_attribute
    where attidentity <> '' and attrelid = any(${tables}::regclass[])`.execute(db);
  for (const { owner, name } of rows) {
    await sql`select setval(pg_get_serial_sequence(${owner}, ${name}), max(${sql.id(name)}))
      from ${sql.raw(owner)}`.execute(db);
  }
}

/** Both sides have the same format. `postgres` is a transaction, so that it gets all or nothing. */
export async function copyToPostgres(sqlite: Sqlite.Database, postgres: Database): Promise<void> {
  const tables = tablesOf(sqlite);
  await withoutForeignKeys(postgres, tables, async () => {
    for (const table of tables) {
      const target = sql.id(table);
      await sql`delete from ${target}`.execute(postgres);
      for (const rows of stepsOf(sqlite, table)) {
        await sql`insert into ${target}
          select * from json_populate_recordset(null::${target}, ${JSON.stringify(rows.map(withBytesAsText))})`
          .execute(postgres)
          .catch((error: unknown) => {
            throw new Error(`The table ${table} could not be copied: ${causeOf(error)}`);
          });
      }
      await sql`analyze ${target}`.execute(postgres);
    }
  });
  await continueNumbering(postgres, tables);
}
