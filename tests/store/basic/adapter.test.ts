import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createAdaptingClient } from '../../../src/store/adapting-client';
import { createFarmStore } from '../../../src/store/farm-store';
import { createApiClient } from '../../../src/store/http/api-client';
import type { Json } from '../../support/api';
import { basicReading } from '../../support/basic-farm';
import { type BasicServer, startBasicServer } from '../../support/basic-server';
import { until, watch } from '../../support/store-bench';

let server: BasicServer;
let client: ReturnType<typeof createAdaptingClient>;
let noted: unknown;

function openPage() {
  client = createAdaptingClient(
    createApiClient({ server: server.url, token: () => server.token }),
    {
      read: () => noted,
      write(value) {
        noted = value;
      },
    },
  );
}

beforeEach(async () => {
  server = await startBasicServer('nested', { servesApp: false });
  noted = undefined;
  openPage();
});
afterEach(async () => {
  vi.useRealTimers();
  await server.close();
});

const get = (path: string, query = {}) => client.request<Json>(path, { query });
const summary = () => get('/dashboard/summary');
const iso = (at: number) => new Date(at).toISOString();

test('it is polled plainly, each 30 seconds', async () => {
  await summary();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const request = vi.spyOn(client, 'request');
  const store = createFarmStore({ client });
  watch(store.summary);
  await until(() => store.link.value === 'live');
  await vi.advanceTimersByTimeAsync(29_999);
  expect(request).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  store.dispose();
  expect(request.mock.calls.map(([, options]) => options?.query)).toEqual([undefined, undefined]);
});

test("a browser's clock three hours wrong changes nothing", async () => {
  const now = Date.now();
  vi.useFakeTimers({ toFake: ['Date'], now: now + 3 * 3_600_000 });
  const { latest_readings: devices } = await summary();
  expect(devices.map((one: Json) => one.connection)).toEqual(['online', 'offline']);
});

test('an excursion is one alarm, which a failed sensor does not end and a new limit does', async () => {
  const heat = async () =>
    (await summary()).alarms.filter((one: Json) => one.alert_type === 'temperature_high');
  const raised = await heat();
  expect(raised).toMatchObject([{ device_id: 'north', value: 33.5, threshold: 32 }]);
  server.readings.push(basicReading('north', Date.now() + 1, { temperature: null }));
  expect(await heat()).toEqual(raised);
  server.devices[0].settings.temperatureHigh = 34;
  expect(await heat()).toEqual([]);
});

const bell = async () => (await summary()) && get('/notifications/bell');
const put = (path: string, body: object) => client.request(path, { method: 'PUT', body });
const linesOf = ({ rows }: Json) =>
  rows.map((row: Json) => `${row.event} ${row.alert.alert_type}${row.is_current ? '' : ' (gone)'}`);

test('the bell tells of an outage and its end, and a new threshold takes no row away', async () => {
  // Whether so long a silence is told a second time depends on how slowly this test runs.
  await put('/notifications/settings', {
    connectionNotifications: { enableCriticalAlerts: false },
  });
  const { alert } = (await bell()).rows.find(
    (row: Json) => row.alert.alert_type === 'device_offline',
  );
  await put('/notifications/settings', { connectionTimeouts: { offlineThreshold: 60 } });
  server.readings.push(basicReading(alert.device_id, Date.now()));
  expect(linesOf(await bell()).filter((line: string) => line.includes('offline'))).toEqual([
    'resolved device_offline',
    'raised device_offline',
  ]);
  expect(server.calls.join()).not.toContain('notifications');
});

test("the bell's marks and settings outlast a reload", async () => {
  const { rows } = await bell();
  await put('/notifications/bell', { removed: rows.map((row: Json) => row.id) });
  await put('/notifications/settings', { maxNotifications: 20 });
  openPage();
  const after = await bell();
  expect(linesOf(after)).toEqual(linesOf({ rows }).map((line: string) => `${line} (gone)`));
  expect(after.settings).toMatchObject({ maxNotifications: 20, emailUnavailable: 'not_offered' });
});

test('limits that were loaded once outlast a failure, and readings outlast the list', async () => {
  server.failing = /devices/;
  const bare = await summary();
  expect(bare.defaulted).toHaveLength(2);
  await expect(get('/devices')).rejects.toMatchObject({ code: 'server_error' });
  server.failing = null;
  await summary();
  server.failing = /devices/;
  const { defaulted, latest_readings: devices } = await summary();
  expect([defaulted, devices[0].settings.temperatureHigh]).toEqual([[], 32]);
});

test('the devices are read even while the summary fails', async () => {
  server.failing = /summary/;
  expect((await get('/devices')).devices[0]).toMatchObject({ name: 'North House' });
});

test('a call that it lacks is refused unsent', async () => {
  await expect(get('/displays')).rejects.toMatchObject({ code: 'not_found' });
  expect(server.calls.join()).not.toContain('displays');
  expect(client.offers('show-elsewhere')).toBe(false);
});

test("a range is read whole past the server's own row limit, and then only what is new", async () => {
  const now = Date.now();
  const count = async (minutes: number) => {
    const range = { startDate: iso(now - minutes * 60_000), endDate: iso(now + 60_000) };
    const { readings } = await get('/devices/north/readings', { ...range, interval: 'hour' });
    return readings.reduce((sum: number, bucket: Json) => sum + bucket.temperature_count, 0);
  };
  expect([await count(9.5), await count(1440), await count(119.5)]).toEqual([10, 251, 120]);
  server.readings.push(basicReading('north', now + 1));
  server.calls.length = 0;
  expect(await count(1440)).toBe(252);
  expect(server.calls.length).toBeLessThanOrEqual(2);
});

test.each([
  [{ status: 'optimal' }, 249],
  [{ status: 'warning' }, 0],
  [{ holds: 'failed' }, 2],
  [{ device_id: '1' }, 1],
  [{ search: '٣٣٫٥ °C' }, 1],
  [{ search: 'NORTH h' }, 251],
  [{ endDate: '2020-01-01' }, 0],
])('the filter %o finds %i rows', async (query, total) => {
  expect((await get('/readings', query)).total).toBe(total);
});

test('rows are sorted as numbers, then paged', async () => {
  const query = { sortBy: 'temperature', sortOrder: 'desc', limit: 1, page: 2 };
  expect((await get('/readings', query)).rows).toMatchObject([{ temperature: 33.5 }]);
});
