import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { SQLITE_FILE } from '../../../src/server/db/data-folder';
import { StartError } from '../../../src/server/start-error';
import { describeEachDatabase } from '../../support/both-databases';
import { withDatabase } from '../../support/database';
import { addPostgresDatabase, hasPostgres } from '../../support/postgres';
import { startTestServer } from '../../support/test-server';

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
