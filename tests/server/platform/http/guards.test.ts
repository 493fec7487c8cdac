import Fastify from 'fastify';
import { expect, it, onTestFinished } from 'vitest';
import { answerError } from '../../../../src/server/platform/http/create-app';
import { shedOverload } from '../../../../src/server/platform/http/overload';
import { withDatabase } from '../../../support/database';
import { expectError } from '../../../support/house';
import { addPostgresDatabase, hasPostgres } from '../../../support/postgres';
import { startTestServer, type TestServerOptions } from '../../../support/test-server';

async function startWith(options: TestServerOptions = {}) {
  const server = await startTestServer(options);
  onTestFinished(() => server.close());
  return server;
}

it('sends security headers, and insists on HTTPS only where the public address has it', async () => {
  const plain = await startWith();
  const { headers } = await fetch(`${plain.url}/healthz`);
  expect(headers.get('content-security-policy')).toContain("default-src 'self'");
  expect(headers.get('content-security-policy')).not.toMatch(/unsafe|\*/);
  expect(headers.get('x-content-type-options')).toBe('nosniff');
  expect(headers.get('strict-transport-security')).toBeNull();
  expect((await fetch(`${plain.url}/metrics`)).status).toBe(404);

  const secure = await startWith({ publicUrl: 'https://farm.example' });
  const answer = await fetch(`${secure.url}/healthz`);
  expect(answer.headers.get('strict-transport-security')).toBe('max-age=15552000');
});

it.each([
  [undefined, 429],
  [['10.0.0.0/8'], 429],
  [['loopback'], 401],
])('with trusted proxies %j, a neighbour of a guesser gets %i', async (trustProxy, status) => {
  const server = await startWith({ trustProxy });
  const guess = async (from: string) => {
    const body = { username: 'admin', password: 'a wrong guess' };
    const headers = { 'x-forwarded-for': from };
    return (await server.anonymous.call('POST', '/auth/login', { body, headers })).status;
  };
  await expect.poll(() => guess('192.0.2.1'), { interval: 1, timeout: 20_000 }).toBe(429);
  expect(await guess('192.0.2.2')).toBe(status);
  // The proxy appends the true address to whatever the caller claims.
  expect(await guess('192.0.2.2, 192.0.2.1')).toBe(429);
});

it.skipIf(!hasPostgres())('sheds what would only wait, and takes all that it let in', async () => {
  const server = await startWith({ databaseUrl: await addPostgresDatabase() });
  const device = await (await server.addFarm()).addDevice();
  const body = Array(5000).fill({ timestamp: Date.UTC(2026, 0, 1), co2: 600 });
  const send = () => device.call('POST', '/devices/self/history', { body });

  // While the device is locked nothing commits, so the first answer is to the call too many.
  const { calls } = await withDatabase(server, (database) =>
    database.transaction().execute(async (db) => {
      await db.selectFrom('house_states').selectAll().forUpdate().execute();
      const calls = Array.from({ length: 41 }, send);
      const refused = await Promise.race(calls);
      expectError(refused, 503, 'unavailable', /too much to do/);
      expect(refused.headers.get('retry-after')).toBe('5');
      return { calls };
    }),
  );
  const statuses = (await Promise.all(calls)).map(({ status }) => status);
  expect(statuses.filter((status) => status === 200)).toHaveLength(40);
  expect((await send()).status).toBe(200);
});

it('gives each route its own room, and gets it back', async () => {
  const app = Fastify().setErrorHandler(answerError);
  shedOverload(app);
  let finish = () => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  app.get('/slow', { config: { atOnce: 2 } }, () => finished.then(() => 'done'));
  app.get('/other', async () => 'done');
  const statusOf = async (path: string) => (await app.inject(path)).statusCode;

  const calls = [1, 2, 3].map(() => statusOf('/slow'));
  expect([await Promise.race(calls), await statusOf('/other')]).toEqual([503, 200]);
  finish();
  expect([...(await Promise.all(calls)), await statusOf('/slow')]).toEqual([200, 200, 503, 200]);
});
