// @ts-check
// JavaScript, because a thread loads it as it is, and Node 20 cannot load TypeScript.
import Sqlite from 'better-sqlite3';
import { move, transferableSymbol, valueSymbol, workerData } from 'piscina';
import { statementRunner } from './statement-runner.js';

/** The system already caches the file. */
const PAGE_CACHE_KB = 2000;

/** @type {import('./sqlite-statements').RunStatement | undefined} */
let run;

function open() {
  const database = new Sqlite(workerData.file, { readonly: true });
  database.pragma(`cache_size = -${PAGE_CACHE_KB}`);
  return statementRunner(database);
}

/**
 * @param {{ sql: string, parameters: readonly unknown[] }} query
 * @returns {unknown}
 */
export function runQuery({ sql, parameters }) {
  try {
    run ??= open();
    const outcome = run(sql, parameters);
    const [first] = ('lists' in outcome && outcome.lists[0]) || [];
    if (!Buffer.isBuffer(first)) return outcome;
    // A chart's bytes are handed over, where a copy would linger as garbage.
    return move({ [transferableSymbol]: [first.buffer], [valueSymbol]: outcome });
  } catch (error) {
    // Thrown, it would lose its code on the way out of the thread.
    return { error: String(error), code: Object(error).code };
  }
}
