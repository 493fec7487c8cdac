/** Building and compiling a query costs more than running it, so the busiest are compiled once. */
import { type CompiledQuery, type DialectAdapter, type Insertable, sql } from 'kysely';
import type { Database, Tables } from './tables';

export type Prepared<Row> = (db: Database, parameters: readonly unknown[]) => Promise<Row[]>;

/** The values in the query only hold places. Each run gives its own, in the order of the SQL. */
export function prepared<Row>(compile: (db: Database) => CompiledQuery<Row>): Prepared<Row> {
  const compiled = new WeakMap<DialectAdapter, CompiledQuery<Row>>();
  return async (db, parameters) => {
    const { adapter } = db.getExecutor();
    const query = compiled.get(adapter) ?? compile(db);
    compiled.set(adapter, query);
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** Any number of rows is a sum of these, so a table needs only so many statements. */
const STATEMENT_ROWS = [256, 64, 16, 4, 1];

type Column<Table extends keyof Tables> = keyof Insertable<Tables[Table]> & string;

export interface Upsert<Table extends keyof Tables, Key, Value> {
  table: Table;
  key: readonly Key[];
  values: readonly Value[];
  /** The SQL for a column of a row that is already there. Without it, the new value wins. */
  merged?(column: Value): string;
}

/** Gives a function that inserts or updates rows, no two of which may have the same key. */
export function upsertInto<
  Table extends keyof Tables,
  Key extends Column<Table>,
  Value extends Column<Table>,
>({
  table,
  key,
  values,
  merged = (column) => `excluded.${column}`,
}: Upsert<Table, Key, Value>): (
  db: Database,
  rows: readonly Pick<Insertable<Tables[Table]>, Key | Value>[],
) => Promise<void> {
  const columns = [...key, ...values];
  const changes = values.map((column) => `${column} = ${merged(column)}`);
  const statements = STATEMENT_ROWS.map((size) => {
    const run = prepared((db) => {
      const places = sql.join(Array(size).fill(sql`(${sql.join(columns)})`));
      return sql`insert into ${sql.raw(`${table} (${columns})`)} values ${places}
        on conflict ${sql.raw(`(${key}) do update set ${changes}`)}`.compile(db);
    });
    return { size, run };
  });

  return async (db, rows) => {
    let done = 0;
    for (const { size, run } of statements) {
      for (; rows.length - done >= size; done += size) {
        const parameters: unknown[] = [];
        for (const row of rows.slice(done, done + size)) {
          for (const column of columns) parameters.push(row[column]);
        }
        await run(db, parameters);
      }
    }
  };
}
