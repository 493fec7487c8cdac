import { expect, test } from 'vitest';
import type { Json } from '../support/api';
import { until, useStoreBench, watch } from '../support/store-bench';

const bench = useStoreBench();
const DAY_MS = 86_400_000;

test('twenty watchers of one thing share one request, whatever the order of its query', async () => {
  const store = bench.createStore();
  const readings = store.resource<Json>('/readings', { limit: 5, page: 1 });
  for (let card = 0; card < 20; card += 1) {
    watch(store.resource('/readings', { page: 1, search: undefined, limit: 5 }));
  }
  store.resource('/devices');
  await bench.pass(10_000);
  expect(readings.value).toMatchObject({ data: [{ temperature: 25 }], loading: false });
  expect(bench.callsTo('/readings')).toHaveLength(1);
  expect(bench.callsTo('/devices')).toEqual([]);
});

test("it is refreshed with the loop's turn, without showing as loading", async () => {
  const store = bench.createStore();
  const loading: boolean[] = [];
  store.resource('/devices').subscribe((devices) => loading.push(devices.loading));
  await bench.pass(1000);
  await bench.passHeldTurn();
  await until(() => loading.length > 2);
  expect(loading).toEqual([true, false, false]);
});

test('quick changes cost one fetch in five seconds, and the last change is not missed', async () => {
  const { store } = await bench.liveStore();
  const devices = store.resource<Json>('/devices');
  watch(devices);
  watch(store.resource('/stats', {}, { followsChanges: false }));
  for (let change = 1; change <= 7; change += 1) {
    await bench.farm.put(bench.house.path, { name: `Name ${change}` });
    await until(() =>
      store.summary.value.data?.latest_readings[0]?.device_name.endsWith(`${change}`),
    );
    await bench.pass(1000);
  }
  await bench.pass(5000);
  expect(devices.value.data.devices[0].name).toBe('Name 7');
  expect(bench.callsTo('/devices')).toHaveLength(3);
  expect(bench.callsTo('/stats')).toHaveLength(1);
});

test("a range runs back from the server's clock, and slides at each fetch", async () => {
  const store = bench.createStore();
  watch(store.resource('/readings/series', {}, { lastMs: DAY_MS }));
  await bench.pass(1000);
  const first = { startDate: bench.server.clock.iso(-DAY_MS), endDate: bench.server.clock.iso() };
  bench.server.clock.advance(30_000);
  await bench.passHeldTurn();
  const second = { startDate: bench.server.clock.iso(-DAY_MS), endDate: bench.server.clock.iso() };
  expect(bench.callsTo('/series').map((call) => call.query)).toEqual([first, second]);
});

test("a refreshed range reaches the server's present, though the store's clock had fallen behind", async () => {
  const store = bench.createStore();
  watch(store.resource('/readings/series', {}, { lastMs: DAY_MS }));
  await bench.pass(1000);
  bench.server.clock.advance(3000);
  await store.refresh();
  const ends = bench.callsTo('/series').map((call) => call.query.endDate);
  expect(ends).toEqual([expect.any(String), bench.server.clock.iso()]);
});

test('a range that cannot learn the time fails, and loads once it can', async () => {
  bench.proxy.fail('drop');
  const series = bench.createStore().resource('/readings/series', {}, { lastMs: DAY_MS });
  watch(series);
  await bench.pass(0);
  expect(series.value).toMatchObject({ loading: false, error: { code: 'network' } });
  bench.proxy.fail();
  await bench.pass(2000);
  expect(series.value).toMatchObject({ error: undefined, data: { bucket_seconds: 60 } });
});

test('a failed refresh keeps the old data, leaves the link live, and mends by itself', async () => {
  const { store } = await bench.liveStore();
  const devices = store.resource<Json>('/devices');
  watch(devices);
  await bench.pass(0);
  bench.proxy.fail({ status: 500, body: '' }, '/devices');
  await store.refresh();
  expect(devices.value).toMatchObject({ data: { devices: [{}] }, error: { status: 500 } });
  expect(store.link.value).toBe('live');
  bench.proxy.fail();
  await bench.pass(1000);
  await bench.passHeldTurn();
  expect(devices.value.error).toBeUndefined();
});

test('a request that hangs is given up after 30 seconds', async () => {
  bench.proxy.fail('hang', '/devices');
  const devices = bench.createStore().resource('/devices');
  watch(devices);
  await bench.pass(30_000);
  expect(devices.value).toMatchObject({ loading: false, error: { code: 'network' } });
});

test('its last watcher ends its request, and the loop that it kept going', async () => {
  bench.proxy.fail('hang', '/devices');
  const unwatch = watch(bench.createStore().resource('/devices'));
  await bench.pass(1000);
  expect(bench.openRequests()).toBe(2);
  unwatch();
  await bench.pass(90_000);
  expect(bench.openRequests()).toBe(0);
  expect(bench.calls).toHaveLength(3);
});

test('pages that are no longer watched are not all kept, and a forgotten one still works', async () => {
  const { store } = await bench.liveStore();
  const pages = Array.from({ length: 40 }, (_, page) =>
    store.resource('/readings', { page: page + 1 }),
  );
  const watchers = pages.map(watch);
  await bench.pass(0);
  for (const unwatch of watchers) unwatch();
  await bench.pass(1000);
  const [oldest, newest] = [pages[0], pages[39]];
  expect(oldest.value.data).toBeUndefined();
  expect(newest.value.data).toEqual([]);
  watch(oldest);
  await bench.pass(0);
  expect(oldest.value.data).toHaveLength(1);
});
