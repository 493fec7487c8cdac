import { type Insertable, sql } from 'kysely';
import { prepared } from './prepared';
import type { Database, Tables } from './tables';

const MAX_ROWS_A_STATEMENT = 256;
/** Any number of rows is a sum of these, so a table needs only so many statements. */
const STATEMENT_ROWS = [MAX_ROWS_A_STATEMENT, 64, 16, 4, 1];

type Row<Table extends keyof Tables> = Insertable<Tables[Table]>;
type Columns<Table extends keyof Tables> = readonly (keyof Row<Table> & string)[];

/** A row as the list of these columns' values, which is far quicker to bind than an object. */
export type Listed<Table extends keyof Tables, Names extends Columns<Table>> = {
  readonly [Place in keyof Names]: Row<Table>[Names[Place]];
};

interface Upsert<Table extends keyof Tables, Names extends Columns<Table>> {
  table: Table;
  columns: Names;
  key: readonly Names[number][];
  /** They never change. Setting one would rewrite its indexes. */
  fixed?: readonly Names[number][];
}

export type WriteRows<List> = (db: Database, rows: readonly List[]) => Promise<void>;

/** Gives a function that inserts or updates rows, no two of which may have the same key. */
export function upsertInto<Table extends keyof Tables, const Names extends Columns<Table>>({
  table,
  columns,
  key,
  fixed = [],
}: Upsert<Table, Names>): WriteRows<Listed<Table, Names>> {
  const changes = columns
    .filter((column) => !key.includes(column) && !fixed.includes(column))
    .map((column) => `${column} = excluded.${column}`);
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
        // `flat` takes many times as long.
        await run(db, ([] as unknown[]).concat(...rows.slice(done, done + size)));
      }
    }
  };
}
