import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { tablesOf } from '../../src/server/outputs/backups/copy-tables';
import type { Json } from '../support/api';

export const FORMATS_DIR = import.meta.dirname;

/** Beside each release's stored installation: how to get in, and what must be found there. */
export interface FormatNotes {
  now: number;
  username: string;
  /** Sessions and tokens, by their holder. */
  tokens: Record<string, string>;
  /** A device key, with a restart waiting for it. */
  deviceKey: string;
  factoryKey: string;
  /** Factory keys that a farm replaced with its own. The second's device was then deleted. */
  replacedKeys: { serial: string; key: string }[];
  /** What each holder was answered, by path. */
  answers: Record<string, Record<string, Json>>;
}

export type Row = Record<string, unknown>;

export const storedFile = (name: string) => readFileSync(join(FORMATS_DIR, name));

/** Each table's rows. */
export function contentOf(file: string): Record<string, Row[]> {
  const database = new Sqlite(file, { readonly: true });
  const rowsOf = (table: string) => database.prepare<[], Row>(`select * from "${table}"`).all();
  const tables = tablesOf(database).map((table) => [table, rowsOf(table)]);
  database.close();
  return Object.fromEntries(tables);
}
