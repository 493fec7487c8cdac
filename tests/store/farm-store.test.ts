import { getEventListeners } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { housesOf } from '../../src/domain/condition/shown-house';
import type { FarmStore } from '../../src/store/farm-store';
import type { Json } from '../support/api';
import { until, useStoreBench, watch } from '../support/store-bench';

const bench = useStoreBench();

const house = (store: FarmStore) => store.summary.peek().data?.latest_readings[0];
const pauses = () =>
  bench.calls.slice(1).map((call, index) => call.at - Number(bench.calls[index]?.at));
const STALE = {
  temperature: 25,
  online: false,
  statuses: { temperature: 'stale', humidity: 'stale', co2: 'none', ammonia: 'none' },
};

async function sendTemperature(temperature: number) {
  bench.server.clock.advance(10);
  await bench.house.send({ temperature });
}

describe('while all is well', () => {
  test('nothing is asked until something watches', async () => {
    const store = bench.createStore();
    expect(store.summary.value).toMatchObject({ data: undefined, loading: true });
    await bench.pass(60_000);
    expect(bench.calls).toEqual([]);
  });

  test('an alarm arrives on the held request, with no time passing', async () => {
    const { store } = await bench.liveStore();
    const { version: since, mark: have } = store.summary.value.data ?? {};
    expect(bench.calls.map((call) => call.query)).toEqual([{}, { wait: 30, since, have }]);
    await sendTemperature(36);
    await until(() => store.summary.value.data?.alarms.length);
    expect(house(store)?.statuses.temperature).toBe('high');
  });

  test('a quiet farm costs one request in 30 seconds, however many watch', async () => {
    const { store } = await bench.liveStore();
    for (let card = 0; card < 20; card += 1) watch(store.summary);
    for (let turn = 0; turn < 3; turn += 1) {
      await bench.passHeldTurn();
      expect(store.link.value).toBe('live');
    }
    expect(
      pauses()
        .slice(1)
        .map((ms) => Math.round(ms / 5000) * 5),
    ).toEqual([30, 30, 30]);
  });

  test.each([
    [10, 10],
    [300, 30],
  ])('a check interval of %i seconds waits for %i', async (interval, wait) => {
    await bench.liveStore({ checkIntervalSeconds: () => interval });
    expect(bench.calls[1]?.query.wait).toBe(wait);
  });

  test('a farm that keeps changing is asked four times a second at most', async () => {
    await bench.liveStore();
    for (let change = 0; change < 12; change += 1) {
      await sendTemperature(change % 2 ? 25 : 36);
      await bench.pass(100);
    }
    expect(Math.min(...pauses())).toBe(250);
  });

  test('keeps what the server did not send again, and ends with what a plain request gives', async () => {
    await bench.farm.addDevice({ name: 'Quiet' });
    const { store } = await bench.liveStore();
    const quiet = () => store.summary.value.data?.houses.find(({ name }) => name === 'Quiet');
    const before = quiet();
    await sendTemperature(36);
    await until(() => store.summary.value.data?.alarms.length);
    expect(before).toBeDefined();
    expect(quiet()).toBe(before);
    expect(store.summary.value.data).toEqual(await bench.farm.summary());
  });

  test('something that will not hold the request is soon asked only each 30 seconds', async () => {
    bench.proxy.fail('forget-wait');
    const { store } = await bench.liveStore();
    await bench.pass(120_000);
    expect(pauses().slice(-2)).toEqual([30_000, 30_000]);
    expect(store.link.value).toBe('live');
  });

  test("the clock is the server's, and ticks on when the browser's is set back", async () => {
    const { store } = await bench.liveStore();
    vi.setSystemTime(Date.now() - 86_400_000);
    await bench.pass(4000);
    expect(store.now.value).toBe(bench.server.clock.now() + 5000);
  });

  test('a refresh brings a value that changed no status, and shows that it is loading', async () => {
    const { store } = await bench.liveStore();
    const loading: boolean[] = [];
    store.summary.subscribe((summary) => loading.push(summary.loading));
    await sendTemperature(26);
    await store.refresh();
    expect(house(store)?.temperature).toBe(26);
    expect(loading).toEqual([false, true, false]);
  });
});

describe('when the server is out of reach', () => {
  test.each([
    ['a dropped connection', 'drop'],
    ['a 500', { status: 500, body: '{}' }],
    ['an HTML page', { status: 200, type: 'text/html', body: '<p>Hello' }],
    ['JSON that is no summary', { status: 200, body: '{"ok":true}' }],
  ] as const)(
    '%s keeps the values, makes them stale the second time, and passes',
    async (_, fault) => {
      const { store } = await bench.liveStore();
      bench.proxy.fail(fault);
      bench.proxy.cut();
      await until(() => store.summary.value.error);
      expect(house(store)?.statuses.temperature).toBe('normal');
      await bench.pass(1000);
      expect(store.link.value).toBe('lost');
      expect(house(store)).toMatchObject(STALE);

      bench.proxy.fail();
      await bench.pass(15_000);
      expect(store.summary.value.error).toBeUndefined();
      expect(house(store)).toMatchObject({ online: true, statuses: { temperature: 'normal' } });
    },
  );

  test('a socket that hangs is stale at 40 seconds, given up, and retried without a wait', async () => {
    const store = bench.createStore();
    watch(store.summary);
    await bench.pass(0);
    bench.proxy.fail('hang');
    await bench.pass(39_000);
    expect(store.link.value).toBe('live');
    await bench.pass(1000);
    expect(house(store)).toMatchObject(STALE);
    expect(bench.calls[1]?.settled).toBe(false);
    await bench.pass(2000);
    expect(bench.calls.slice(1)).toMatchObject([{ settled: true }, { settled: false }]);
    expect(bench.calls[2]?.query).toEqual({});
    expect(bench.openRequests()).toBe(1);
  });

  test('retries slow down, with jitter, to 15 seconds at most, and never end', async () => {
    bench.proxy.fail({ status: 503, body: '' });
    await bench.liveStore();
    await bench.pass(180_000);
    const late = pauses().slice(5);
    expect(pauses()[0]).toBeLessThanOrEqual(1000);
    expect(late.length).toBeGreaterThan(8);
    expect(Math.min(...late)).toBeGreaterThan(5000);
    expect(Math.max(...late)).toBeLessThanOrEqual(15_250);
    expect(new Set(late).size).toBeGreaterThan(1);
  });

  test('after the machine sleeps, values are stale and aged, and it asks at once', async () => {
    const { store } = await bench.liveStore();
    bench.proxy.fail('hang');
    vi.setSystemTime(Date.now() + 3_600_000);
    await bench.pass(1000);
    expect(house(store)).toMatchObject(STALE);
    expect(store.now.value - bench.server.clock.now()).toBe(3_602_000);
    expect(bench.calls.map((call) => call.settled)).toEqual([true, true, false]);
  });

  test('a cached summary is stale until the server answers, and a broken one is ignored', async () => {
    const store = bench.createStore({ initialSummary: await bench.farm.summary() });
    expect(house(store)).toMatchObject(STALE);
    watch(store.summary);
    await bench.pass(0);
    expect(house(store)?.online).toBe(true);
    const broken: Json = { latest_readings: [null] };
    expect(bench.createStore({ initialSummary: broken }).summary.value.data).toBeUndefined();
  });

  test('in a summary that was saved before there were houses, each device is one', async () => {
    const { houses: _, ...saved } = await bench.farm.summary();
    const shown = bench.createStore({ initialSummary: saved }).summary.peek().data as Json;
    expect(housesOf(shown)).toMatchObject([STALE]);
  });

  test('a revoked token clears everything at once, and a new one brings it back', async () => {
    const display = await bench.farm.addToken();
    bench.token = display.token;
    const { store } = await bench.liveStore();
    const alerts = store.resource('/sensor-alerts');
    watch(alerts);
    const leftBehind = store.resource('/devices/health');
    const leave = watch(leftBehind);
    await until(() => alerts.value.data && leftBehind.value.data);
    leave();
    await bench.pass(2000);
    expect(leftBehind.peek().data).toBeDefined();

    await bench.farm.delete(`/access-tokens/${display.id}`);
    await until(() => store.link.value === 'refused');
    const cleared = { data: undefined, loading: false, error: { status: 401 } };
    expect([store.summary.value, alerts.value]).toMatchObject([cleared, cleared]);
    expect(leftBehind.peek().data).toBeUndefined();

    bench.token = bench.farm.token;
    await bench.pass(2000);
    expect(store.link.value).toBe('live');
    expect(alerts.value.data).toBeDefined();
  });
});

test('a hidden tab holds no request, polls each 30 seconds, and asks at once when shown', async () => {
  await bench.liveStore();
  bench.setVisibility('hidden');
  await bench.pass(65_000);
  expect(bench.calls.slice(2).map((call) => call.query)).toEqual([{}, {}, {}]);
  await until(() => bench.openRequests() === 0);
  bench.setVisibility('visible');
  expect(bench.calls).toHaveLength(6);
  await bench.pass(1000);
  expect(bench.calls[6]?.query.wait).toBe(30);
});

describe('teardown', () => {
  async function expectAllStopped(store: FarmStore) {
    await until(() => bench.openRequests() === 0);
    const [calls, now] = [bench.calls.length, store.now.peek()];
    await bench.pass(90_000);
    expect(bench.calls).toHaveLength(calls);
    expect(store.now.peek()).toBe(now);
    expect(getEventListeners(bench.page, 'visibilitychange')).toEqual([]);
  }

  test('the last watcher to leave stops it all, and the next is not shown old green', async () => {
    const { store, unwatch } = await bench.liveStore();
    unwatch();
    await bench.pass(1000);
    await expectAllStopped(store);
    expect(house(store)).toMatchObject(STALE);
    watch(store.link);
    await bench.pass(0);
    expect(house(store)?.online).toBe(true);
  });

  test.each([
    [9750, 1],
    [10_000, 2],
  ])('with a watcher back %i ms after the answer, it is fetched %i times', async (ms, times) => {
    const { store, unwatch } = await bench.liveStore();
    unwatch();
    await bench.pass(ms - 1000);
    watch(store.summary);
    await bench.pass(0);
    expect(house(store)?.online).toBe(true);
    expect(bench.calls.filter((call) => !call.query.wait)).toHaveLength(times);
  });

  test('a watcher that is replaced at once keeps the same held request', async () => {
    const { store, unwatch } = await bench.liveStore();
    unwatch();
    watch(store.summary);
    await bench.pass(5000);
    expect(bench.calls).toHaveLength(2);
  });

  test('disposing stops it for good, in the middle of a back-off too', async () => {
    bench.proxy.fail('drop');
    const { store } = await bench.liveStore();
    store.dispose();
    watch(store.now);
    watch(store.resource('/devices'));
    await store.refresh();
    await expectAllStopped(store);
  });

  test('a listener can dispose of the store as it is told of an answer', async () => {
    const store = bench.createStore();
    store.link.subscribe((link) => link === 'live' && store.dispose());
    await bench.pass(0);
    await expectAllStopped(store);
    expect(bench.calls).toHaveLength(1);
  });

  test('a refresh with no watcher fetches, and does not keep polling', async () => {
    const store = bench.createStore();
    await store.refresh();
    expect(house(store)?.temperature).toBe(25);
    await bench.pass(1000);
    await expectAllStopped(store);
  });
});
