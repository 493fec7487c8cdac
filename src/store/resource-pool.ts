import { type ReadonlySignal, signal } from '@preact/signals-core';
import { SECOND_MS, toIso } from '../domain/time/durations';
import type { ApiClient, Query, RequestOptions } from './http/api-client';
import { type ApiError, isUnauthorized, toApiError } from './http/api-error';
import { createDemand, type Demand, failed, loaded, pending, type Resource } from './resource';
import type { ServerClock } from './server-clock';

/** However fast the farm changes, one resource is not fetched more often than this. */
const MIN_REFRESH_MS = 5 * SECOND_MS;
/** The loop's turns are not exact, and one that comes a little early should still count. */
const TURN_SLACK_MS = 2 * SECOND_MS;
/** A request that is this old when its last watcher leaves counts as failed. */
const OVERDUE_MS = 5 * SECOND_MS;

/** What a resource needs of the store that it belongs to. */
interface ResourceHost {
  clock: ServerClock;
  /** The polling loop, which a watched resource keeps going. */
  loop: Demand;
  intervalMs: () => number;
  onUnauthorized: (error: ApiError) => void;
}

interface ResourceSource<T> {
  fetch: (signal: AbortSignal) => Promise<T>;
  /** It cannot be fetched until the server has told the time. */
  needsClock: boolean;
  /** It is fetched again when the farm changes, and not only once an interval. */
  followsChanges: boolean;
  everyMs?: number;
  onStart: () => void;
  onStop: () => void;
}

interface SharedResource<T> {
  state: ReadonlySignal<Resource<T>>;
  /** `polled` settles when the loop has asked too, and so has set the clock anew. */
  refresh(polled: Promise<void>): Promise<void>;
  /** The loop has had an answer. */
  turn(farmChanged: boolean): void;
  /** The loop has had a failure. */
  missTurn(error: ApiError): void;
  /** Forgets the data, with the reason if there is one to show. */
  clear(error?: ApiError): void;
  dispose(): void;
}

function createSharedResource<T>(host: ResourceHost, source: ResourceSource<T>): SharedResource<T> {
  const demand = createDemand(start, stop);
  const state = signal(pending<T>(), demand);
  let controller: AbortController | undefined;
  let deferred: ReturnType<typeof setTimeout> | undefined;
  let askedAt = Number.NEGATIVE_INFINITY;
  let outdated = false;
  let isWatched = false;

  const lacksClock = (): boolean => source.needsClock && !host.clock.isSet();

  function interrupt(): void {
    clearTimeout(deferred);
    controller?.abort();
    controller = undefined;
  }

  async function load(): Promise<void> {
    interrupt();
    if (lacksClock()) return;
    const own = new AbortController();
    controller = own;
    askedAt = host.clock.elapsed();
    outdated = false;
    const outcome = await source.fetch(own.signal).then(
      (data) => ({ data }),
      (cause) => toApiError(cause),
    );
    if (own.signal.aborted) return;

    controller = undefined;
    if (outdated) loadSoon();
    if (!(outcome instanceof Error)) state.value = loaded(outcome.data, host.clock.now());
    else if (isUnauthorized(outcome)) host.onUnauthorized(outcome);
    else if (outcome.code !== 'cancelled') state.value = failed(state.peek(), outcome);
  }

  function loadSoon(): void {
    outdated = true;
    if (controller) return;
    clearTimeout(deferred);
    const delayMs = askedAt + MIN_REFRESH_MS - host.clock.elapsed();
    deferred = setTimeout(() => void load(), Math.max(0, delayMs));
  }

  function start(): void {
    isWatched = true;
    source.onStart();
    host.loop.watched();
    void load();
  }

  function stop(): void {
    isWatched = false;
    // A slide leaves before its request times out, and its old data must not return as current.
    const isOverdue = controller && host.clock.elapsed() - askedAt >= OVERDUE_MS;
    if (isOverdue && state.peek().data !== undefined)
      state.value = failed(state.peek(), toApiError(null));
    interrupt();
    host.loop.unwatched();
    source.onStop();
  }

  return {
    state,
    async refresh(polled) {
      state.value = { ...state.peek(), loading: true };
      // The clock is late by an answer's journey, so a range could end before the newest reading.
      if (source.needsClock) await polled;
      if (isWatched) await load();
    },
    turn(farmChanged) {
      const { error, loading } = state.peek();
      const everyMs = source.everyMs ?? host.intervalMs();
      const isOld = host.clock.elapsed() - askedAt >= everyMs - TURN_SLACK_MS;
      const isDue = !controller && (isOld || loading || error !== undefined);
      if (isDue || (farmChanged && source.followsChanges)) loadSoon();
    },
    missTurn(error) {
      if (lacksClock()) state.value = failed(state.peek(), error);
    },
    clear(error) {
      interrupt();
      askedAt = Number.NEGATIVE_INFINITY;
      state.value = error ? failed(pending(), error) : pending();
    },
    dispose: demand.dispose,
  };
}

/** Unwatched resources keep their data, so that a page or slide returns at once; but not all. */
const MAX_IDLE_RESOURCES = 24;

export interface ResourceOptions extends Pick<RequestOptions, 'counted'> {
  /** Sends `startDate` and `endDate` for this long up to the server's now, anew at each fetch. */
  lastMs?: number;
  /** False for something costly that alarms do not change: it is fetched once an interval. */
  followsChanges?: boolean;
  /** In place of the loop's interval, for something that seldom changes. */
  everyMs?: number;
}

interface ResourcePool {
  get<T>(path: string, query?: Query, options?: ResourceOptions): ReadonlySignal<Resource<T>>;
  watched(): SharedResource<unknown>[];
  idle(): SharedResource<unknown>[];
  dispose(): void;
}

function keyOf(path: string, query: Query, options: ResourceOptions): string {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined);
  const { lastMs, followsChanges = true, counted, everyMs } = options;
  return JSON.stringify([path, pairs.sort(), lastMs, followsChanges, counted, everyMs]);
}

/** Gives everyone who asks for the same thing the same signal. */
export function createResourcePool(client: ApiClient, host: ResourceHost): ResourcePool {
  const byKey = new Map<string, SharedResource<unknown>>();
  const watched = new Set<SharedResource<unknown>>();
  /** With their keys, longest unused first. */
  const idle = new Map<SharedResource<unknown>, string>();
  let disposed = false;

  function rest(resource: SharedResource<unknown>, key: string): void {
    watched.delete(resource);
    idle.set(resource, key);
  }

  function forgetOldest(): void {
    for (const [resource, key] of idle) {
      if (idle.size <= MAX_IDLE_RESOURCES) return;
      idle.delete(resource);
      if (byKey.get(key) === resource) byKey.delete(key);
      resource.clear();
    }
  }

  function rangeOf(lastMs: number | undefined): Query {
    if (lastMs === undefined) return {};
    const now = host.clock.now();
    return { startDate: toIso(now - lastMs), endDate: toIso(now) };
  }

  function create(key: string, path: string, query: Query, options: ResourceOptions) {
    const resource: SharedResource<unknown> = createSharedResource(host, {
      fetch: (signal) =>
        client.request(path, {
          query: { ...query, ...rangeOf(options.lastMs) },
          counted: options.counted,
          signal,
        }),
      needsClock: options.lastMs !== undefined,
      followsChanges: options.followsChanges ?? true,
      everyMs: options.everyMs,
      onStart() {
        idle.delete(resource);
        watched.add(resource);
        // Someone may have kept the signal of a resource that was forgotten.
        if (!byKey.has(key)) byKey.set(key, resource);
      },
      onStop() {
        rest(resource, key);
        forgetOldest();
      },
    });
    byKey.set(key, resource);
    rest(resource, key);
    if (disposed) resource.dispose();
    return resource;
  }

  return {
    get<T>(path: string, query: Query = {}, options: ResourceOptions = {}) {
      const key = keyOf(path, query, options);
      const resource = byKey.get(key) ?? create(key, path, query, options);
      return resource.state as ReadonlySignal<Resource<T>>;
    },
    watched: () => [...watched],
    idle: () => [...idle.keys()],
    dispose() {
      disposed = true;
      for (const resource of [...watched, ...idle.keys()]) resource.dispose();
    },
  };
}
