import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { type ApiClientOptions, createApiClient } from '../../../src/store/http/api-client';
import type { Json, TestFarm } from '../../support/api';
import { type FaultyProxy, startFaultyProxy } from '../../support/faulty-proxy';
import { startTestServer, type TestServer } from '../../support/test-server';

const HTML = { type: 'text/html', body: '<h1>Sign in to the Wi-Fi</h1>' };

let server: TestServer;
let farm: TestFarm;
let proxy: FaultyProxy;

beforeAll(async () => {
  server = await startTestServer();
  farm = await server.addFarm();
  await farm.addDevice({ device_id: 'house-1' });
});
beforeEach(async () => {
  proxy = await startFaultyProxy(server.url);
});
afterEach(() => proxy.close());
afterAll(() => server.close());

const connect = (options: Partial<ApiClientOptions> = {}) =>
  createApiClient({ server: proxy.url, token: () => farm.token, ...options });
const eventually = (check: () => void) => vi.waitFor(check, 10_000);

test('a call carries the token, the chosen farm and the defined parts of its query', async () => {
  const { id } = await farm.get('/farm');
  const client = connect({
    server: `${proxy.url}/`,
    token: async () => farm.token,
    farmId: () => id,
  });
  const answer = await client.request<Json>('/devices', { query: { at: 'a+b', no: undefined } });
  expect(answer.devices[0].device_id).toBe('house-1');
  expect([...(proxy.seen[0]?.url.searchParams ?? [])]).toEqual([['at', 'a+b']]);
  expect(proxy.seen[0]?.headers['x-farm-id']).toBe(id);
});

test('with no token a call is refused before it is sent, but login is not', async () => {
  const client = connect({ token: () => null });
  await expect(client.request('/devices')).rejects.toMatchObject({
    code: 'no_token',
    message: 'No authentication token available',
  });
  expect(proxy.seen).toEqual([]);
  const body = { username: farm.username, password: farm.password };
  const login = client.request('/auth/login', { method: 'POST', body, anonymous: true });
  await expect(login).resolves.toHaveProperty('token');
});

test("a refusal keeps the server's status, code and field", async () => {
  const change = { method: 'PUT', body: { temperatureLow: 35 } } as const;
  await expect(connect().request('/devices/house-1/settings', change)).rejects.toMatchObject({
    status: 400,
    code: 'limits_out_of_order',
    field: 'temperatureLow',
  });
});

test('a refused token is reported once, and its call keeps the cause if the hook cancels all', async () => {
  const onUnauthorized = vi.fn(() => client.cancelAll());
  const client = connect({ token: () => 'revoked', onUnauthorized });
  await expect(client.request('/devices')).rejects.toMatchObject({ status: 401 });
  await eventually(() => expect(onUnauthorized).toHaveBeenCalled());
  await expect(client.request('/farm')).rejects.toMatchObject({ status: 401 });
  await new Promise((resolve) => setTimeout(resolve));
  expect(onUnauthorized).toHaveBeenCalledTimes(1);
});

test('a wrong password is not taken for a refused token', async () => {
  const onUnauthorized = vi.fn();
  const body = { username: farm.username, password: 'not-this-one' };
  const options = { method: 'POST', body, anonymous: true } as const;
  const login = connect({ onUnauthorized }).request('/auth/login', options);
  await expect(login).rejects.toMatchObject({ code: 'invalid_credentials' });
  await new Promise((resolve) => setTimeout(resolve));
  expect(onUnauthorized).not.toHaveBeenCalled();
});

test.each([
  ['an HTML page', { status: 200, ...HTML }, 'server_error'],
  ['half a JSON body', { status: 200, body: '{"devices":[' }, 'server_error'],
  ['an empty body', { status: 200, body: '' }, 'server_error'],
  ['a bare null', { status: 200, body: 'null' }, 'server_error'],
  ["a proxy's 502 page", { status: 502, ...HTML }, 'unavailable'],
  ["a firewall's 403 page", { status: 403, ...HTML }, 'server_error'],
  ['a 403 with no code', { status: 403, body: '{"message":"No"}' }, 'pending_approval'],
  ['a dropped connection', 'drop', 'network'],
] as const)('%s is an error, and is not sent again', async (_name, fault, code) => {
  proxy.fail(fault);
  await expect(connect().request('/devices')).rejects.toMatchObject({ name: 'ApiError', code });
  expect(proxy.seen).toHaveLength(1);
});

test.each(['hang', 'hang-in-body'] as const)(
  'a call that meets a %s is given up',
  async (fault) => {
    proxy.fail(fault);
    const call = connect().request('/devices', { timeoutMs: 300 });
    await expect(call).rejects.toMatchObject({ status: 0, code: 'network' });
    await eventually(() => expect(proxy.seen.filter((request) => request.open)).toEqual([]));
  },
);

test('logging out ends the calls in flight and closes their sockets, and later ones work', async () => {
  const client = connect();
  proxy.fail('hang');
  const calls = Promise.allSettled([client.request('/devices'), client.raw('/farm')]);
  await eventually(() => expect(proxy.seen).toHaveLength(2));
  client.cancelAll();
  const cancelled = { reason: { code: 'cancelled' } };
  expect(await calls).toMatchObject([cancelled, cancelled]);
  await eventually(() => expect(proxy.seen.filter((request) => request.open)).toEqual([]));
  proxy.fail();
  await expect(client.request('/devices')).resolves.toHaveProperty('devices');
});

test('a signal cancels a call even while its token is awaited', async () => {
  const controller = new AbortController();
  const client = connect({ token: () => new Promise(() => {}) });
  const call = client.request('/devices', { signal: controller.signal });
  controller.abort();
  await expect(call).rejects.toMatchObject({ code: 'cancelled' });
});

test('a raw call gives the headers and the unread body', async () => {
  const response = await connect().raw('/readings');
  expect(response.headers.get('x-total-count')).toBe('0');
  expect(await response.text()).toBe('[]');
});
