import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { withDatabase } from '../../../support/database';
import { addWatchedHouse, closedAfterTest, LOOPBACK_ALLOWED } from '../../../support/listeners';
import { startTestServer } from '../../../support/test-server';

it.each([
  [
    'the outbox cannot be written',
    503,
    "before insert on notices begin select raise(abort, 'no'); end",
  ],
  // SQLite checks a deferred key only when all the work is done.
  [
    'the commit itself fails',
    500,
    "after insert on readings begin insert into late values ('no'); end",
  ],
])(
  'when %s, a hot reading is refused whole, and alarms when it is sent again',
  async (_, refusal, trap) => {
    const server = closedAfterTest(
      await startTestServer({ ...LOOPBACK_ALLOWED, logLevel: 'fatal' }),
    );
    const { device, browser, read } = await addWatchedHouse(server);
    const run = (statement: string) => withDatabase(server, (db) => sql.raw(statement).execute(db));
    await run('create table late (farm text references farms deferrable initially deferred)');
    await run(`create trigger trap ${trap}`);

    const { status } = await device.call('POST', '/ingest', { body: { temperature: 35 } });
    expect([status, await device.readings(), await device.alerts()]).toEqual([refusal, [], []]);

    await run('drop trigger trap');
    await read({ temperature: 35 });
    expect(await browser.heard()).toEqual(['raised temperature_high']);
  },
);
