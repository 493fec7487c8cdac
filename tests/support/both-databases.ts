import { afterAll, beforeAll, describe, expect } from 'vitest';
import { addPostgresDatabase, hasPostgres } from './postgres';
import { IS_SWEEP } from './sweep';
import { startTestServer, type TestServer, type TestServerOptions } from './test-server';

/** Gives `databaseUrl` for one more server: a new database, or undefined for SQLite. */
type NewDatabase = () => Promise<string | undefined>;

const SUITE_START = Date.parse('2026-06-10T12:00:00Z');

/** Slow files, most of whose queries other files run on PostgreSQL. Only the sweep repeats them. */
const SAME_ON_BOTH = [
  /\/notifications\/(channels|device-lives|houses|newcomers|outages|overtaken|push|silent-houses)\./,
  /\/alarms\/(clock-jumps|limit-alarms|paces|sensor-alarms|silence|supply-alarms|unsteady)\./,
  /\/ingest\/(hidden-truth|repeated-times|senders|sensors|times)\./,
  /\/notifications\/(acknowledging|settings|twilio)\./,
  /\/(commands|displays|flocks|health|houses|organisations|watchdog)\.test\./,
  /\/(built-in-broker|escalation|members|one-house|own-export|real-houses|repeats|route-access)\./,
];

function needsPostgres() {
  const file = expect.getState().testPath ?? '';
  return IS_SWEEP || !SAME_ON_BOTH.some((pattern) => pattern.test(file));
}

/** Declares a suite on each database, for tests that start their own servers. */
export function describeEachDatabase(title: string, suite: (newDatabase: NewDatabase) => void) {
  describe(`${title}, on SQLite`, () => suite(async () => undefined));
  if (!needsPostgres()) return;
  describe.skipIf(!hasPostgres())(`${title}, on PostgreSQL`, () => suite(addPostgresDatabase));
}

/**
 * The same around one server that its tests share. Its clock moves only when a test moves it.
 * `server` is filled in before the first test, so use it only inside tests and hooks.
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
