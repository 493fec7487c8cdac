/** Building and compiling a query costs more than running it, so the busiest are compiled once. */
import {
  type CompiledQuery,
  type DialectAdapter,
  type RawBuilder,
  SqliteAdapter,
  sql,
} from 'kysely';
import type { Database } from './tables';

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

export function isSqlite(db: Database): boolean {
  return db.getExecutor().adapter instanceof SqliteAdapter;
}

export type ForDevices<Row> = (db: Database, devices: readonly number[]) => Promise<Row[]>;

/** For a query about any number of devices, which it finds in `numbers`. */
export function preparedForDevices<Row>(
  build: (db: Database, numbers: RawBuilder<number>) => { compile(): CompiledQuery<Row> },
): ForDevices<Row> {
  const run = prepared((db) => {
    const numbers = isSqlite(db)
      ? sql<number>`(select value from json_each(${'list'}))`
      : sql<number>`(select unnest(cast(${'list'} as integer[])))`;
    return build(db, numbers).compile();
  });
  return async (db, devices) =>
    devices.length === 0 ? [] : run(db, [isSqlite(db) ? `[${devices}]` : devices]);
}
