import { describe, expect, it, onTestFinished } from 'vitest';
import { type Caller, GOOD_AIR } from '../../../support/api';
import { expectError, kindsOf, MINUTE, SECOND } from '../../../support/house';
import { addPostgresDatabase, askPostgres, hasPostgres } from '../../../support/postgres';
import { startTestServer, type TestServer } from '../../../support/test-server';

const PATIENTLY = { timeout: 20_000 };
const metricsToken = 'for-tests';
const HOT = { ...GOOD_AIR, temperature: 35 };

/** Two servers that start together on an empty database, with one clock. */
async function startTwo() {
  const databaseUrl = await addPostgresDatabase();
  const clock = { now: Date.parse('2026-06-10T12:00:00Z') };
  const options = { databaseUrl, metricsToken, clock: () => clock.now, logLevel: 'silent' };
  const [a, b] = await Promise.all([startTestServer(options), startTestServer(options)]);
  onTestFinished(() => Promise.all([a.close(), b.close()]).then());
  const farm = await a.addFarm();
  const device = await farm.addDevice({ settings: { offlineAfterSeconds: 60 } });
  await device.send();

  const name = new URL(databaseUrl).pathname.slice(1);
  const ask = (statement: string) => askPostgres(databaseUrl.replace(name, 'postgres'), statement);
  return {
    ...{ a, b, farm, device },
    async pass(ms: number) {
      clock.now += ms;
      await Promise.all([a.pass(0), b.pass(0)]);
    },
    kinds: async () => kindsOf((await farm.get('/sensor-alerts')).alerts),
    async allowConnections(allow: boolean) {
      await ask(`alter database ${name} allow_connections ${allow}`);
      // One that is halfway in holds this lock, and is not yet listed where `cut` looks.
      const entering = `select from pg_locks join pg_database on objid = oid
        where locktype = 'object' and datname = '${name}'`;
      await expect.poll(() => ask(entering), PATIENTLY).toEqual([]);
    },
    /** Ends the connections all at once, and waits until they have gone. */
    async cut(which = 'true') {
      const ended = await ask(`select pid, pg_terminate_backend(pid) from pg_stat_activity
        where datname = '${name}' and ${which}`);
      const left = `select from pg_stat_activity where pid in (${ended.map(({ pid }) => pid)})`;
      await expect.poll(() => ask(left), PATIENTLY).toEqual([]);
      return ended;
    },
  };
}

/** Settles once the server holds the request. */
async function hold(server: TestServer, screen: Caller) {
  const { version } = await screen.get('/dashboard/summary');
  const answer = screen.call('GET', `/dashboard/summary?wait=30&since=${version}`);
  const headers = { authorization: `Bearer ${metricsToken}` };
  const metrics = async () => (await fetch(`${server.url}/metrics`, { headers })).text();
  await expect.poll(metrics, PATIENTLY).toContain('farm_held_requests 1\n');
  return { answer };
}

const healthOf = async ({ url }: TestServer) => (await fetch(`${url}/healthz`)).status;

// A long poll outlasts the test's time limit, so one that is not woken fails it.
describe.skipIf(!hasPostgres())('two servers on one PostgreSQL', { timeout: 29_000 }, () => {
  it("share sign-ins and the push key, and wake each other's screens", async () => {
    const { b, farm, device } = await startTwo();
    const atB = b.as(farm.token);
    const path = '/notifications/vapid-key';
    expect(await atB.get(path)).toEqual(await farm.get(path));
    const { answer } = await hold(b, atB);
    await device.send(HOT);
    expect(kindsOf((await answer).body.alarms)).toEqual(['temperature_high']);
  });

  it('miss no change made while they were not listening', async () => {
    const { b, farm, device, cut } = await startTwo();
    const { answer } = await hold(b, b.as(farm.token));
    const listeners = `pid in (select pid from pg_locks where locktype = 'advisory' and mode = 'ShareLock')`;
    expect(await cut(listeners)).toHaveLength(2);
    await device.send(HOT);
    expect(kindsOf((await answer).body.alarms)).toEqual(['temperature_high']);
  });

  it('raise an alarm once and on time, though one of them restarts', async () => {
    const { b, pass, kinds } = await startTwo();
    await pass(MINUTE - SECOND);
    await b.restart();
    await pass(SECOND);
    expect(await kinds()).toEqual(['device_offline']);
  });

  it('answer 503 while the database is away, record that once, and blame no device', async () => {
    const { a, b, farm, device, pass, kinds, cut, allowConnections } = await startTwo();
    const { answer } = await hold(b, b.as(farm.token));
    await allowConnections(false);
    await cut();
    const refused = await device.call('POST', '/ingest', { body: GOOD_AIR });
    expectError(refused, 503, 'unavailable');
    expect(refused.headers.get('retry-after')).toBe('5');
    expectError(await answer, 503, 'unavailable');
    await pass(5 * MINUTE);
    expect([await healthOf(a), await healthOf(b)]).toEqual([503, 503]);

    await allowConnections(true);
    await pass(0);
    for (const server of [a, b]) await expect.poll(() => healthOf(server), PATIENTLY).toBe(200);
    expect(await kinds()).toEqual(['system_error']);
    await pass(MINUTE);
    expect(await kinds()).toEqual(['device_offline', 'system_error']);
  });
});
