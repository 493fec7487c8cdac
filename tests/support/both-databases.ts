import { afterAll, beforeAll, describe } from 'vitest';
import { addPostgresDatabase, hasPostgres } from './postgres';
import { startTestServer, type TestServer, type TestServerOptions } from './test-server';

/** Gives `databaseUrl` for one more server: a new database, or undefined for SQLite. */
type NewDatabase = () => Promise<string | undefined>;

const SUITE_START = Date.parse('2026-06-10T12:00:00Z');

/** Declares a suite twice, for tests that start their own servers. */
export function describeEachDatabase(title: string, suite: (newDatabase: NewDatabase) => void) {
  describe(`${title}, on SQLite`, () => suite(async () => undefined));
  describe.skipIf(!hasPostgres())(`${title}, on PostgreSQL`, () => suite(addPostgresDatabase));
}

/**
 * Declares a suite twice, around one server that its tests share. Its clock moves only when a test
 * moves it. `server` is filled in before the first test, so use it only inside tests and hooks.
 */
export function describeServer(
  title: string,
  suite: (server: TestServer) => void,
  options?: TestServerOptions,
) {
  describeEachDatabase(title, (newDatabase) => {
    const server = {} as TestServer;
    beforeAll(async () => {
      const databaseUrl = await newDatabase();
      Object.assign(
        server,
        await startTestServer({ databaseUrl, frozenAt: SUITE_START, ...options }),
      );
    });
    afterAll(() => server.close?.());
    suite(server);
  });
}
