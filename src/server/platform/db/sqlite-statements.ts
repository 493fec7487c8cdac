import type Sqlite from 'better-sqlite3';
import type { QueryResult } from 'kysely';

export type RunStatement = <Row>(sql: string, parameters: readonly unknown[]) => QueryResult<Row>;

const MAX_STATEMENTS = 300;

/** Rows made by one literal share a shape, and all that reads them is several times as quick. */
function rowMaker<Row>(names: readonly string[]): (list: unknown[]) => Row {
  const fields = names.map((name, place) => `${JSON.stringify(name)}: list[${place}]`);
  return new Function('list', `return {${fields}}`) as (list: unknown[]) => Row;
}

function prepare(database: Sqlite.Database, sql: string) {
  const statement = database.prepare<unknown[], unknown[]>(sql);
  const columns = statement.reader ? statement.raw().columns() : undefined;
  return { statement, toRow: columns && rowMaker<never>(columns.map(({ name }) => name)) };
}

/** Runs SQL, and keeps the newest statements prepared. Rows are much quicker to get as lists. */
export function statementRunner(database: Sqlite.Database): RunStatement {
  const kept = new Map<string, ReturnType<typeof prepare>>();
  return (sql, parameters) => {
    let entry = kept.get(sql);
    if (!entry) {
      entry = prepare(database, sql);
      kept.set(sql, entry);
      if (kept.size > MAX_STATEMENTS) kept.delete(kept.keys().next().value ?? '');
    }
    const { statement, toRow } = entry;
    // As arguments, which are bound in half the time that a list takes.
    if (toRow) return { rows: statement.all(...parameters).map(toRow) };
    const { changes, lastInsertRowid } = statement.run(...parameters);
    return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
  };
}
