import type { ReadonlySignal } from '@preact/signals-core';
import { afterAll, afterEach, beforeAll, beforeEach, vi } from 'vitest';
import { createFarmStore, type FarmStore, type FarmStoreOptions } from '../../src/store/farm-store';
import { type ApiClient, createApiClient } from '../../src/store/http/api-client';
import type { TestDevice, TestFarm } from './api';
import { type FaultyProxy, startFaultyProxy } from './faulty-proxy';
import { startTestServer, type TestServer } from './test-server';

const STEP_MS = 250;
const METRICS_TOKEN = 'a-token-for-the-store-bench';
const PATIENCE_MS = 15_000;
const realSetTimeout = setTimeout;
const realNow = Date.now;

/** Waits in real time, for sockets, while the faked clock stands still. */
export async function until(condition: () => unknown): Promise<void> {
  const deadline = realNow() + PATIENCE_MS;
  while (!(await condition())) {
    if (realNow() > deadline) throw new Error(`Never came true: ${condition}`);
    await new Promise((resolve) => realSetTimeout(resolve, 2));
  }
}

export const watch = (signal: ReadonlySignal<unknown>) => signal.subscribe(() => {});

interface Call {
  path: string;
  query: Record<string, unknown>;
  /** By the faked monotonic clock. */
  at: number;
  settled: boolean;
}

/** Stores that reach the real server through a proxy, in faked time. Call it once in a file. */
export function useStoreBench() {
  const stores: FarmStore[] = [];
  const calls: Call[] = [];
  const page = Object.assign(new EventTarget(), { visibilityState: 'visible' });

  function recorded(client: ApiClient): ApiClient {
    const request: ApiClient['request'] = <T>(path: string, options = {}) => {
      const call = { path, query: {}, ...options, at: performance.now(), settled: false };
      call.query ??= {};
      calls.push(call);
      return client.request<T>(path, options).finally(() => {
        call.settled = true;
      });
    };
    return { ...client, request };
  }

  const parked = () =>
    bench.proxy.seen.filter(
      ({ open, fault, url }) =>
        open && (fault === 'hang' || (!fault && url.searchParams.has('wait'))),
    );

  /** Every call has ended, or is waiting where only time or a change will end it. */
  const isQuiet = () => calls.filter((call) => !call.settled).length === parked().length;

  let lastHeld: Call | undefined;

  /** The server's timer is faked too, and must be set before the clock moves. */
  async function untilHeld() {
    const held = calls.findLast((call) => call.query.wait !== undefined && !call.settled);
    if (!held || held === lastHeld) return;
    lastHeld = held;
    await until(async () => {
      const metrics = await fetch(`${bench.server.url}/metrics`, {
        headers: { authorization: `Bearer ${METRICS_TOKEN}` },
      });
      const count = Number(/^farm_held_requests (\d+)/m.exec(await metrics.text())?.[1]);
      return isQuiet() && count === parked().filter(({ fault }) => !fault).length;
    });
  }

  const bench = {
    server: {} as TestServer,
    farm: {} as TestFarm,
    house: {} as TestDevice,
    proxy: {} as FaultyProxy,
    token: '' as string | null,
    page,
    calls,
    callsTo: (path: string) => calls.filter((call) => call.path.includes(path)),
    openRequests: () => bench.proxy.seen.filter((request) => request.open).length,

    createStore(options: Partial<FarmStoreOptions> = {}) {
      const client = createApiClient({ server: bench.proxy.url, token: () => bench.token });
      const store = createFarmStore({ client: recorded(client), ...options });
      stores.push(store);
      return store;
    },

    /** A store that has had its first answer, and whose next request is being held. */
    async liveStore(options: Partial<FarmStoreOptions> = {}) {
      const store = bench.createStore(options);
      const unwatch = watch(store.summary);
      await bench.pass(1000);
      return { store, unwatch };
    },

    /** Moves the faked clock on, and lets the network keep up with it. */
    async pass(ms: number) {
      for (let left = ms; left >= 0; left -= STEP_MS) {
        await vi.advanceTimersByTimeAsync(0);
        await until(isQuiet);
        await untilHeld();
        await vi.advanceTimersByTimeAsync(Math.min(left, STEP_MS));
        // The watchdog's own timer is lost between fakes, and a server without it shows nothing live.
        await bench.server.pass(0);
      }
      await until(isQuiet);
    },

    /** Lets the server's hold run out, and the next request start. */
    async passHeldTurn() {
      const held = calls.findLast((call) => call.query.wait !== undefined);
      await bench.pass(Number(held?.at) + 30_000 - performance.now());
      await until(() => held?.settled);
      await bench.pass(0);
    },

    setVisibility(state: 'visible' | 'hidden') {
      page.visibilityState = state;
      page.dispatchEvent(new Event('visibilitychange'));
    },
  };

  beforeAll(async () => {
    // Hours from the browser's clock, and standing still, so that the house stays online.
    bench.server = await startTestServer({
      frozenAt: Date.now() - 3 * 3_600_000,
      metricsToken: METRICS_TOKEN,
    });
  });
  beforeEach(async () => {
    bench.farm = await bench.server.addFarm();
    bench.house = await bench.farm.addDevice();
    await bench.house.send({ temperature: 25, humidity: 55 });
    bench.token = bench.farm.token;
    bench.proxy = await startFaultyProxy(bench.server.url);
    page.visibilityState = 'visible';
    vi.stubGlobal('document', page);
    vi.useFakeTimers({
      toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
    });
    await bench.server.pass(0);
  });
  afterEach(async () => {
    for (const store of stores.splice(0)) store.dispose();
    calls.length = 0;
    vi.useRealTimers();
    vi.unstubAllGlobals();
    vi.restoreAllMocks();
    await bench.proxy.close();
  });
  afterAll(() => bench.server.close());

  return bench;
}
