import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const ZERO_ROOT_PAGE = `
  const [file, table] = process.argv.slice(1);
  const database = new (require('better-sqlite3'))(file);
  database.pragma('wal_checkpoint(truncate)');
  const size = database.pragma('page_size', { simple: true });
  const page = database.prepare('select rootpage from sqlite_schema where name = ?').pluck().get(table);
  // Any change makes a running server drop the pages that it has cached.
  database.exec('update heartbeat set alive_at = alive_at + 1');
  database.close();
  const fs = require('node:fs');
  fs.writeSync(fs.openSync(file, 'r+'), Buffer.alloc(size), 0, size, (page - 1) * size);`;

/** In a process of its own, since closing the file here would end the server's locks on it. */
export function zeroFirstPageOf(table: string, dataDir: string) {
  const file = join(dataDir, 'farm-climate.db');
  execFileSync(process.execPath, ['-e', ZERO_ROOT_PAGE, file, table], { cwd: import.meta.dirname });
}
