import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, it, onTestFinished } from 'vitest';
import { backUp } from '../../../../src/server/outputs/backups/backup';
import { restore } from '../../../../src/server/outputs/backups/restore';
import { GOOD_AIR } from '../../../support/api';
import { freePort } from '../../../support/built-server';
import { findForSweep, runDaemon } from '../../../support/daemon';
import { withDatabase } from '../../../support/database';
import { kindsOf } from '../../../support/house';
import { addPostgresDatabase, askPostgres, hasPostgres } from '../../../support/postgres';
import { startTestServer } from '../../../support/test-server';

const PGBOUNCER = findForSweep('pgbouncer');
const PATIENTLY = { timeout: 20_000 };
const metricsToken = 'for-tests';

/** A new database behind PgBouncer, which hands out its sessions in turn. */
async function startPooler(mode: string, size = 30) {
  const direct = await addPostgresDatabase();
  const { port, pathname } = new URL(direct);
  const folder = await mkdtemp(join(tmpdir(), 'farm-pgbouncer-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const ownPort = await freePort();
  const lines = [
    '[databases]',
    `farm = host=127.0.0.1 port=${port} dbname=${pathname.slice(1)} user=farm`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${ownPort}`,
    'unix_socket_dir =',
    'auth_type = any',
    `pool_mode = ${mode}`,
    `default_pool_size = ${size}`,
    'server_round_robin = 1',
    process.getuid?.() === 0 ? 'user = nobody' : '',
  ];
  const config = join(folder, 'pgbouncer.ini');
  await writeFile(config, lines.join('\n'));
  const start = () => runDaemon(PGBOUNCER ?? '', [config], 'process up');
  const { stop } = await start();
  return { direct, databaseUrl: `postgres://farm@127.0.0.1:${ownPort}/farm`, folder, start, stop };
}

async function startServerOn(databaseUrl: string) {
  const server = await startTestServer({ databaseUrl, metricsToken, logLevel: 'silent' });
  onTestFinished(() => server.close());
  return server;
}

const locksIn = (url: string) =>
  askPostgres(
    url,
    `select from pg_locks join pg_database on database = pg_database.oid
    where locktype = 'advisory' and datname = current_database()`,
  );

describe.skipIf(!PGBOUNCER || !hasPostgres())('behind PgBouncer', { timeout: 29_000 }, () => {
  describe.for(['session', 'transaction'])('in %s mode', (mode) => {
    it("a server wakes another's screens, also after the pooler restarts", async () => {
      const { databaseUrl, start, stop } = await startPooler(mode);
      const [a, b] = await Promise.all([startServerOn(databaseUrl), startServerOn(databaseUrl)]);
      const farm = await a.addFarm();
      const screen = b.as(farm.token);
      const headers = { authorization: `Bearer ${metricsToken}` };
      const metrics = async () => (await fetch(`${b.url}/metrics`, { headers })).text();

      async function alarmsSeenAfter(values: object) {
        const device = await farm.addDevice();
        const { version } = await screen.get('/dashboard/summary');
        const answer = screen.get(`/dashboard/summary?wait=30&since=${version}`);
        await expect.poll(metrics, PATIENTLY).toContain('farm_held_requests 1\n');
        await device.send({ ...GOOD_AIR, ...values });
        return kindsOf((await answer).alarms);
      }

      expect(await alarmsSeenAfter({ temperature: 35 })).toEqual(['temperature_high']);
      await stop();
      await start();
      await expect.poll(() => locksIn(databaseUrl), PATIENTLY).toHaveLength(2);
      expect(await alarmsSeenAfter({ ammonia: 60 })).toContain('ammonia_high');
    });

    it('a restore waits for the server to stop, and neither leaves a lock behind', async () => {
      const { direct, databaseUrl, folder } = await startPooler(mode);
      const server = await startServerOn(databaseUrl);
      const device = await (await server.addFarm()).addDevice();
      const options = { dataDir: server.dataDir, databaseUrl };
      const file = join(folder, 'backup');
      await backUp(options, file);
      await device.send();
      await expect(restore(options, file)).rejects.toThrow(/in use by a running server/);

      await server.stop();
      await expect.poll(() => locksIn(direct), PATIENTLY).toEqual([]);
      await restore(options, file);
      expect(await locksIn(direct)).toEqual([]);
      await server.start();
      expect(await device.readings()).toEqual([]);
    });
  });

  it('each transaction is durable and limited, in whichever session it runs', async () => {
    const { direct, databaseUrl } = await startPooler('transaction');
    const name = new URL(direct).pathname.slice(1);
    await askPostgres(direct, `alter database ${name} set synchronous_commit = off`);
    await Promise.all([1, 2, 3].map(() => askPostgres(databaseUrl, 'select pg_sleep(0.1)')));
    const settings = sql`select current_setting('synchronous_commit') as durable,
      current_setting('idle_in_transaction_session_timeout') as idle`;
    await withDatabase({ dataDir: '', databaseUrl }, async (db) => {
      for (let turn = 0; turn < 4; turn += 1) {
        const { rows } = await db.transaction().execute((commit) => settings.execute(commit));
        expect(rows).toEqual([{ durable: 'on', idle: '20s' }]);
      }
    });
  });

  it.for([
    ['statement', 30, /not allowed in statement pooling mode/],
    ['transaction', 3, /does not give this server 6 connections/],
  ] as const)(
    '%s mode with a pool of %d is refused, with the cause',
    async ([mode, size, cause]) => {
      const { databaseUrl } = await startPooler(mode, size);
      await expect(startServerOn(databaseUrl)).rejects.toThrow(cause);
    },
  );
});
