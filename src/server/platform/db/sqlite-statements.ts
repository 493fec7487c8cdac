import type Sqlite from 'better-sqlite3';
import type { QueryResult } from 'kysely';

/** Rows as lists, which are much quicker than objects to get from SQLite and to send to a thread. */
export type Outcome = { names: string[]; lists: unknown[][] } | Sqlite.RunResult;

export type RunStatement = (sql: string, parameters: readonly unknown[]) => Outcome;

const BLANK_ROWS = new WeakMap<string[], Record<string, unknown>>();

/** A copy of a parsed object has its final shape at once, and stays quick to read. */
function blankRow(names: string[]): Record<string, unknown> {
  const parse = () => JSON.parse(`{${names.map((name) => `${JSON.stringify(name)}:null`)}}`);
  const blank = BLANK_ROWS.get(names) ?? parse();
  BLANK_ROWS.set(names, blank);
  return blank;
}

export function toResult<Row>(outcome: Outcome): QueryResult<Row> {
  if ('changes' in outcome) {
    const { changes, lastInsertRowid } = outcome;
    return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
  }
  const { names, lists } = outcome;
  const blank = blankRow(names);
  const rows = lists.map((list) => {
    const row = { ...blank };
    names.forEach((name, index) => {
      row[name] = list[index];
    });
    return row as Row;
  });
  return { rows };
}
