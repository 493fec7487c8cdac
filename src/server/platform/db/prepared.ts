/** Building and compiling a query costs more than running it, so the busiest are compiled once. */
import {
  type CompiledQuery,
  type DialectAdapter,
  type RawBuilder,
  SqliteAdapter,
  sql,
} from 'kysely';
import type { Database } from './tables';

type Prepared<Row> = (db: Database, parameters: readonly unknown[]) => Promise<Row[]>;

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

interface Listable {
  integer: number;
  bigint: number;
  text: string;
}

export type ForList<Item, Row> = (
  db: Database,
  list: readonly Item[],
  ...others: number[]
) => Promise<Row[]>;

/** For a query whose first parameter is a list of any length. */
export function preparedForList<Type extends keyof Listable, Row>(
  type: Type,
  build: (db: Database, list: RawBuilder<Listable[Type]>) => { compile(): CompiledQuery<Row> },
): ForList<Listable[Type], Row> {
  const run = prepared((db) => {
    const items = isSqlite(db)
      ? sql`value from json_each(${'list'})`
      : sql`unnest(cast(${'list'} as ${sql.raw(type)}[]))`;
    return build(db, sql`(select ${items})`).compile();
  });
  return async (db, list, ...others) =>
    list.length === 0 ? [] : run(db, [isSqlite(db) ? JSON.stringify(list) : list, ...others]);
}
