/*
 * One connection to one farm: a loop that keeps the summary current, and the resources that are
 * refreshed from it. It knows nothing of React, routes, storage or language.
 */
import { batch, computed, type ReadonlySignal, signal } from '@preact/signals-core';
import type { Summary } from '../domain/api/summary';
import type { ServerProblem } from '../domain/codes/errors';
import { staleSummary } from '../domain/condition/farm-condition';
import { SECOND_MS } from '../domain/time/durations';
import type { ApiClient, Query } from './http/api-client';
import { type ApiError, isUnauthorized } from './http/api-error';
import { createPollLoop, fetchSummary, isSummary } from './http/poll-loop';
import { createDemand, failed, loaded, pending, type Resource } from './resource';
import { createResourcePool, type ResourceOptions } from './resource-pool';
import { createServerClock } from './server-clock';

interface PageVisibility {
  isHidden(): boolean;
  /** Returns the way to stop listening. */
  listen(onChange: () => void): () => void;
}

/** Where there is no page, as on a server, it counts as visible. */
function pageVisibility(): PageVisibility {
  const page = typeof document === 'undefined' ? undefined : document;
  return {
    isHidden: () => page?.visibilityState === 'hidden',
    listen(onChange) {
      page?.addEventListener('visibilitychange', onChange);
      return () => page?.removeEventListener('visibilitychange', onChange);
    },
  };
}

const MAX_WAIT_SECONDS = 30;
/** How often a store asks when it may not hold a request. */
const SHORT_POLL_SECONDS = 5;
/** Whoever watches within this long of the last answer is given that one. */
const CACHE_MS = 10 * SECOND_MS;
const LOST_AFTER_FAILURES = 2;
const LOST_AFTER_SILENCE_MS = 40 * SECOND_MS;

/**
 * Values are shown as they came only while it is `live`. A server that answers but cannot store or
 * judge is `lost` too. `refused` means a missing or bad token.
 */
type Link = 'connecting' | 'live' | 'lost' | 'refused';

export interface FarmStoreOptions {
  client: ApiClient;
  checkIntervalSeconds?: () => number;
  /** False while the browser's few connections to the server are needed by others. */
  mayHold?: () => boolean;
  /** A summary from a cache, shown as stale until the server answers. Ignored if malformed. */
  initialSummary?: unknown;
}

export interface FarmStore {
  client: ApiClient;
  /** Unless the link is live, no device in it is online and every value is stale. */
  summary: ReadonlySignal<Resource<Summary>>;
  link: ReadonlySignal<Link>;
  /** Why the link is lost, where the server has said. */
  problem: ReadonlySignal<ServerProblem | null>;
  /** The server's clock, ticking each second. */
  now: ReadonlySignal<number>;
  /** A GET that is shared between its watchers, and kept fresh only while it has any. */
  resource<T>(path: string, query?: Query, options?: ResourceOptions): ReadonlySignal<Resource<T>>;
  /** Fetches the summary and all that is watched now. Failures land in the signals. */
  refresh(): Promise<void>;
  dispose(): void;
}

/** In a summary that was saved before there were houses, each device is one. */
function withHouses(saved: Summary): Summary {
  if (Array.isArray(saved.houses)) return saved;
  const { latest_readings: devices, alarms } = saved;
  return {
    ...saved,
    houses: devices.map(({ device_id: id, device_name: name }) => ({
      id,
      name,
      devices: [id],
      values: {},
      sensors: [],
    })),
    latest_readings: devices.map((device) => ({ ...device, house_id: device.device_id })),
    alarms: alarms.map((alarm) => ({
      ...alarm,
      house_id: alarm.device_id,
      house_name: null,
      sensors: [],
    })),
  };
}

export function createFarmStore(options: FarmStoreOptions): FarmStore {
  const { client, initialSummary: cached, mayHold = () => true } = options;
  const clock = createServerClock();
  const page = pageVisibility();
  const demand = createDemand(start, stop);
  const answer = signal<Resource<Summary>>(
    isSummary(cached)
      ? { ...loaded(withHouses(cached), Date.parse(cached.now)), loading: true }
      : pending(),
    demand,
  );
  const link = signal<Link>('connecting', demand);
  const now = signal(clock.now(), demand);
  const intervalSeconds = (): number =>
    Math.max(1, options.checkIntervalSeconds?.() || MAX_WAIT_SECONDS);
  const resources = createResourcePool(client, {
    clock,
    loop: demand,
    intervalMs: () => intervalSeconds() * SECOND_MS,
    onUnauthorized: refuse,
  });
  const loop = createPollLoop({
    fetch: (request) => fetchSummary(client, request, answer.peek().data),
    waitSeconds: () =>
      Math.min(intervalSeconds(), mayHold() ? MAX_WAIT_SECONDS : SHORT_POLL_SECONDS),
    // A browser has six connections to a server, and hidden tabs must not sit on them.
    mayHold: () => mayHold() && !page.isHidden(),
    elapsed: clock.elapsed,
    onAnswer,
    onFailure,
  });
  let answeredAt = 0;
  let stopListening: (() => void) | undefined;

  function onAnswer(summary: Summary): void {
    const before = answer.peek().data;
    const changed = before !== undefined && before.version !== summary.version;
    clock.set(Date.parse(summary.now));
    answeredAt = clock.elapsed();
    batch(() => {
      now.value = clock.now();
      answer.value = loaded(summary, now.peek());
      link.value = summary.server_problem ? 'lost' : 'live';
      for (const resource of resources.watched()) resource.turn(changed);
    });
  }

  function onFailure(error: ApiError, failures: number): void {
    if (isUnauthorized(error)) {
      refuse(error);
      return;
    }
    batch(() => {
      answer.value = failed(answer.peek(), error);
      if (failures >= LOST_AFTER_FAILURES || error.serverProblem) link.value = 'lost';
      for (const resource of resources.watched()) resource.missTurn(error);
    });
  }

  function refuse(error: ApiError): void {
    batch(() => {
      answer.value = failed(pending(), error);
      link.value = 'refused';
      for (const resource of resources.watched()) resource.clear(error);
      for (const resource of resources.idle()) resource.clear();
    });
  }

  function tick(): void {
    const isSilent = clock.elapsed() - answeredAt >= LOST_AFTER_SILENCE_MS;
    // A request from before the sleep is on a socket that is most likely dead.
    if (clock.hasSlept()) void loop.pollNow();
    batch(() => {
      now.value = clock.now();
      if (isSilent && link.peek() === 'live') link.value = 'lost';
    });
  }

  function onVisibilityChange(): void {
    // Either way the request in flight is the wrong kind: a long poll when hidden, or none when visible.
    void loop.pollNow();
    tick();
  }

  function start(): void {
    const ticker = setInterval(tick, SECOND_MS);
    const stopWatchingPage = page.listen(onVisibilityChange);
    stopListening = () => {
      clearInterval(ticker);
      stopWatchingPage();
    };
    const { data, error } = answer.peek();
    const ageMs = clock.elapsed() - answeredAt;
    if (data && !error && !data.server_problem && clock.isSet() && ageMs < CACHE_MS) {
      loop.resume(data.version, ageMs);
      link.value = 'live';
    } else {
      void loop.pollNow();
    }
    now.value = clock.now();
  }

  function stop(): void {
    loop.stop();
    stopListening?.();
    stopListening = undefined;
    // Whoever watches next must not take what is left here for current.
    if (link.peek() === 'live') link.value = 'connecting';
  }

  async function refresh(): Promise<void> {
    demand.watched();
    // Lets the loop start, if this call is all that wants it.
    await Promise.resolve();
    if (stopListening) {
      answer.value = { ...answer.peek(), loading: true };
      const polled = loop.pollNow();
      await Promise.all([polled, ...resources.watched().map((each) => each.refresh(polled))]);
    }
    demand.unwatched();
  }

  const summary = computed(() => {
    const { data } = answer.value;
    if (link.value === 'live' || !data) return answer.value;
    return { ...answer.value, data: staleSummary(data) };
  });

  const problem = computed(() => {
    const { data, error } = answer.value;
    if (link.value !== 'lost') return null;
    return (error ? error.serverProblem : data?.server_problem) ?? null;
  });

  function dispose(): void {
    demand.dispose();
    resources.dispose();
  }

  return { client, summary, link, problem, now, resource: resources.get, refresh, dispose };
}
