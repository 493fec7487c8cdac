import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import type { FarmState } from '../../src/store/client-types';
import { createConnectionPool } from '../../src/store/connections';
import { createFarmClient } from '../../src/store/farm-client';
import { startTestServer, type TestServer } from '../support/test-server';

const PATIENTLY = { timeout: 15_000 };

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

async function addHouse() {
  const farm = await server.addFarm();
  const device = await farm.addDevice();
  await device.send({ temperature: 25 });
  return { farm, device, embed: () => farm.addToken({ kind: 'embed' }) };
}

function follow(token: string, address = server.url) {
  const client = createFarmClient({ server: address, token });
  const states: FarmState[] = [];
  const stop = client.subscribe((state) => states.push(state));
  onTestFinished(stop);
  const temperature = () => states.at(-1)?.summary?.houses[0].values.temperature;
  return { client, states, stop, temperature };
}

/** The summaries asked for from now on, as each one's token and whether it may be held. */
function watchRequests() {
  const spy = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => spy.mockRestore());
  return () =>
    spy.mock.calls
      .filter(([url]) => String(url).includes('/dashboard/summary'))
      .map(([url, options]) => ({
        token: new Headers(options?.headers).get('authorization'),
        isHeld: String(url).includes('wait='),
        signal: options?.signal,
      }));
}

test('a subscriber follows the farm until its token is revoked', async () => {
  const { farm, device, embed } = await addHouse();
  const { token, id } = await embed();
  const { client, states, temperature } = follow(token);
  await expect.poll(temperature, PATIENTLY).toMatchObject({ value: 25, status: 'normal' });
  expect(client.getState()).toBe(states.at(-1));
  expect(await client.get('/readings', { limit: 1 })).toMatchObject([{ temperature: 25 }]);
  await expect(client.get('/team')).rejects.toMatchObject({ status: 403 });

  server.clock.advance(1000);
  await device.send({ temperature: 36 });
  await expect.poll(temperature, PATIENTLY).toMatchObject({ value: 36, status: 'high' });

  await farm.delete(`/access-tokens/${id}`);
  await expect
    .poll(client.getState, PATIENTLY)
    .toEqual({ summary: null, link: 'refused', error: 'invalid_token' });
});

test('clients of one token share one request, which ends with the last of them', async () => {
  const { token } = await (await addHouse()).embed();
  const requests = watchRequests();
  const [first, second] = [follow(token), follow(token, `${server.url}/api/`)];
  await expect.poll(requests, PATIENTLY).toMatchObject([{ isHeld: false }, { isHeld: true }]);
  expect(second.temperature()).toMatchObject({ value: 25 });

  first.stop();
  expect(first.client.getState().summary).toBeNull();
  expect(requests()[1].signal?.aborted).toBe(false);
  second.stop();
  expect(requests()[1].signal?.aborted).toBe(true);
});

test("six tokens hold three of the browser's six connections, and the rest still follow", async () => {
  const { device, embed } = await addHouse();
  const tokens = await Promise.all(Array.from({ length: 6 }, embed));
  const requests = watchRequests();
  const all = tokens.map(({ token }) => follow(token));
  const values = () => all.map(({ temperature }) => temperature()?.value);
  await expect.poll(values, PATIENTLY).toEqual(Array(6).fill(25));
  server.clock.advance(1000);
  await device.send({ temperature: 36 });
  await expect.poll(values, PATIENTLY).toEqual(Array(6).fill(36));
  const holders = requests().flatMap(({ token, isHeld }) => (isHeld ? token : []));
  expect(new Set(holders).size).toBe(3);
});

test('a token that all its users replace keeps its store, and one user who leaves takes none', () => {
  const connect = createConnectionPool();
  const tokens: (string | null)[] = ['old', 'old'];
  const consumers = tokens.map((_, place) => ({
    target: () => (tokens[place] ? { server: server.url, token: tokens[place] } : null),
  }));
  const [shared] = consumers.map(connect);
  tokens.fill('new');
  expect(consumers.map((each) => connect(each) === shared)).toEqual([true, true]);
  tokens[0] = 'other';
  expect(consumers.map((each) => connect(each) === shared)).toEqual([false, true]);
  tokens.fill(null);
  expect(consumers.map(connect)).toEqual([null, null]);
});

test('a bad address or a missing token is named', () => {
  expect(() => createFarmClient({ server: 'farm.example', token: 't' })).toThrow(/"farm.example"/);
  expect(() => createFarmClient({ server: server.url, token: '' })).toThrow(/embed token/);
});
