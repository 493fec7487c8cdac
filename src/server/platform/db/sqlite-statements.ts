import type Sqlite from 'better-sqlite3';
import type { QueryResult } from 'kysely';

export type RunStatement = <Row>(sql: string, parameters: readonly unknown[]) => QueryResult<Row>;

const MAX_STATEMENTS = 300;

function prepare(database: Sqlite.Database, sql: string) {
  const statement = database.prepare<unknown[], unknown[]>(sql);
  const names = statement.reader
    ? statement
        .raw()
        .columns()
        .map(({ name }) => name)
    : [];
  // A copy of a parsed object has its final shape at once, and stays quick to read.
  const blank = JSON.parse(`{${names.map((name) => `${JSON.stringify(name)}:null`)}}`);
  return { statement, names, blank };
}

/** Runs SQL, and keeps the newest statements prepared. Rows are much quicker to get as lists. */
export function statementRunner(database: Sqlite.Database): RunStatement {
  const kept = new Map<string, ReturnType<typeof prepare>>();
  return (sql, parameters) => {
    const entry = kept.get(sql) ?? prepare(database, sql);
    kept.set(sql, entry);
    if (kept.size > MAX_STATEMENTS) kept.delete(kept.keys().next().value ?? '');
    const { statement, names, blank } = entry;
    // As arguments, which are bound in half the time that a list takes.
    if (!statement.reader) {
      const { changes, lastInsertRowid } = statement.run(...parameters);
      return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
    }
    const rows = statement.all(...parameters).map((list) => {
      const row = { ...blank };
      names.forEach((name, index) => {
        row[name] = list[index];
      });
      return row;
    });
    return { rows };
  };
}
