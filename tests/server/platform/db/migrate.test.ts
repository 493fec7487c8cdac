import { chmodSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { SQLITE_FILE } from '../../../../src/server/platform/db/data-folder';
import { StartError } from '../../../../src/server/platform/runtime/errors';
import { describeEachDatabase } from '../../../support/both-databases';
import { withDatabase } from '../../../support/database';
import { addPostgresDatabase, askPostgres, hasPostgres } from '../../../support/postgres';
import { startTestServer } from '../../../support/test-server';

async function startForThisTest(databaseUrl?: string) {
  const server = await startTestServer({ databaseUrl });
  onTestFinished(() => server.close());
  return server;
}

describeEachDatabase('a database from a newer release', (newDatabase) => {
  it('stops the start', async () => {
    const server = await startForThisTest(await newDatabase());
    await server.stop();
    await withDatabase(server, (db) => sql`insert into migrations values ('999-new')`.execute(db));
    const error = await server.start().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(StartError);
    expect(error.message).toMatch(/newer release.*Upgrade/);
  });
});

it('leaves every byte of a newer SQLite file as it was', async () => {
  const server = await startForThisTest();
  await server.stop();
  const file = join(server.dataDir, SQLITE_FILE);
  new Sqlite(file)
    .exec("insert into migrations values ('999-new'); pragma journal_mode = delete")
    .close();
  const before = await readFile(file);
  await expect(server.start()).rejects.toThrow('newer release');
  expect(before.equals(await readFile(file))).toBe(true);
});

it('refuses a second server on one SQLite folder', async () => {
  const { dataDir } = await startForThisTest();
  await expect(startTestServer({ dataDir })).rejects.toThrow('in use by a running server');
});

it('names a database file that is damaged', async () => {
  const server = await startForThisTest();
  await server.stop();
  const file = join(server.dataDir, SQLITE_FILE);
  await writeFile(file, 'not a database '.repeat(100));
  await expect(server.start()).rejects.toThrow(`The database (${file}) cannot be opened`);
});

it.skipIf(!hasPostgres())('lets two servers start at once on an empty PostgreSQL', async () => {
  const url = await addPostgresDatabase();
  const [first, second] = await Promise.all([startForThisTest(url), startForThisTest(url)]);
  const { users } = await second.as((await first.admin()).token).get('/auth/users');
  expect(users).toMatchObject([{ username: 'admin' }]);
});

it.each<[string, (file: string) => void]>([
  ['is empty', (file) => writeFileSync(file, '')],
  ['is missing', (file) => rmSync(file)],
  [
    'holds nothing',
    (file) => writeFileSync(file, new Sqlite('').exec('create table t (c)').serialize()),
  ],
])('refuses to start as a new server when its database %s', async (how, spoil) => {
  const server = await startForThisTest();
  await server.stop();
  spoil(join(server.dataDir, SQLITE_FILE));
  for (const _ of ['first', 'second']) {
    await expect(server.start()).rejects.toThrow(new RegExp(`${how}.*farm-climate restore FILE`));
  }
});

it.skipIf(process.platform === 'win32')('keeps its files private in an open folder', async () => {
  const server = await startForThisTest();
  const paths = () => readdirSync(server.dataDir).map((name) => join(server.dataDir, name));
  const open = () => paths().filter((path) => statSync(path).mode & 0o077);
  expect(paths().length).toBeGreaterThan(3);
  expect(open()).toEqual([]);

  await server.stop();
  for (const name of [SQLITE_FILE, 'farm-climate.lock'])
    chmodSync(join(server.dataDir, name), 0o644);
  await server.start();
  expect(open()).toEqual([]);
});

it.skipIf(!hasPostgres())('waits for the disk on a PostgreSQL that is set not to', async () => {
  const databaseUrl = await addPostgresDatabase();
  const name = new URL(databaseUrl).pathname.slice(1);
  await askPostgres(databaseUrl, `alter database ${name} set synchronous_commit = off`);
  const { rows } = await withDatabase({ dataDir: '', databaseUrl }, (db) =>
    db.transaction().execute((commit) => sql`show synchronous_commit`.execute(commit)),
  );
  expect(rows).toEqual([{ synchronous_commit: 'on' }]);
});
