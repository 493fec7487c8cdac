import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { overSqliteThreads } from '../../../../src/server/platform/db/sqlite-threads';

function openThreads() {
  const folder = mkdtempSync(join(tmpdir(), 'farm-threads-'));
  const file = join(folder, 'read.sqlite');
  new Sqlite(file).exec("create table notes (body); insert into notes values (x'0102')").close();
  const db = overSqliteThreads(file);
  onTestFinished(() => db.destroy().then(() => rmSync(folder, { recursive: true })));
  return { db, file };
}

it('answers more queries than it has threads, and keeps the code of one that fails', async () => {
  const { db } = openThreads();
  const ask = (n: number) => sql`select body, ${n} as n from notes`.execute(db);
  const answers = await Promise.all([1, 2, 3, 4, 5].map(ask));
  expect(answers.map(({ rows }) => rows)).toEqual(
    [1, 2, 3, 4, 5].map((n) => [{ body: Uint8Array.of(1, 2), n }]),
  );
  await expect(sql`delete from notes`.execute(db)).rejects.toMatchObject({
    code: 'SQLITE_READONLY',
  });
});

it('does not open another file that has taken the place of the database', async () => {
  const { db, file } = openThreads();
  renameSync(file, `${file}.old`);
  new Sqlite(file).exec('create table notes (body)').close();
  await expect(sql`select * from notes`.execute(db)).rejects.toThrow('has been replaced');
});
