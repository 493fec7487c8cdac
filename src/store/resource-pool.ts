import type { ReadonlySignal } from '@preact/signals-core';
import { toIso } from '../domain/time/durations';
import type { ApiClient, Query, RequestOptions } from './http/api-client';
import type { Resource } from './resource';
import { createSharedResource, type ResourceHost, type SharedResource } from './shared-resource';

/** Unwatched resources keep their data, so that a page or slide returns at once; but not all. */
const MAX_IDLE_RESOURCES = 24;

export interface ResourceOptions extends Pick<RequestOptions, 'counted'> {
  /** Sends `startDate` and `endDate` for this long up to the server's now, anew at each fetch. */
  lastMs?: number;
  /** False for something costly that alarms do not change: it is fetched once an interval. */
  followsChanges?: boolean;
}

export interface ResourcePool {
  get<T>(path: string, query?: Query, options?: ResourceOptions): ReadonlySignal<Resource<T>>;
  watched(): SharedResource<unknown>[];
  idle(): SharedResource<unknown>[];
  dispose(): void;
}

function keyOf(path: string, query: Query, options: ResourceOptions): string {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined);
  const { lastMs, followsChanges = true, counted } = options;
  return JSON.stringify([path, pairs.sort(), lastMs, followsChanges, counted]);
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
