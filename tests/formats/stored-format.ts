import Sqlite from 'better-sqlite3';
import { tablesOf } from '../../src/server/ops/copy-tables';

export const FORMATS_DIR = import.meta.dirname;

/** Beside each stored database: how to get in, and what must be found there. */
export interface FormatNotes {
  now: number;
  username: string;
  session: string;
  deviceKey: string;
  displayToken: string;
  pushKey: string;
  readings: { timestamp: string; temperature: number | null }[];
  openAlarms: string[];
}

/** Each table's rows, as text and in an order that no engine decides. */
export function contentOf(file: string) {
  const database = new Sqlite(file, { readonly: true });
  const rowsOf = (table: string) => database.prepare(`select * from "${table}"`).all();
  const tables = tablesOf(database).map((table) => [
    table,
    rowsOf(table)
      .map((row) => JSON.stringify(row))
      .sort(),
  ]);
  database.close();
  return Object.fromEntries(tables) as Record<string, string[]>;
}
