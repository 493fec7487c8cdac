/* The stores behind a partner's page: one for each server and token, however many ask for it. */
import { computed, type ReadonlySignal } from '@preact/signals-core';
import type { FarmClientOptions, FarmState } from './client-types';
import { createFarmStore, type FarmStore } from './farm-store';
import { type ApiClient, createApiClient } from './http/api-client';
import { ApiError, isUnauthorized, toApiError } from './http/api-error';

/** A browser has six connections to a server, and charts and tables need some of them. */
const MAX_HELD_REQUESTS = 3;

/** A provider or a client. */
export interface Consumer {
  /** What it wants now, or null for nothing. */
  target(): FarmClientOptions | null;
  onRefused?(code: string): void;
}

export interface Connection {
  store: FarmStore;
  state: ReadonlySignal<FarmState>;
}

interface SharedConnection extends Connection {
  consumers: Set<Consumer>;
  target: FarmClientOptions;
  refusedWith: string | null;
  /** Keeps the store, so that what is on screen stays until the new token's answer comes. */
  renew(): void;
}

/** Gives a consumer the connection for its present target, and frees the one that it had. */
export type Connect = (consumer: Consumer) => Connection | null;

export const NOT_CONNECTED: FarmState = { summary: null, link: 'connecting', error: null };

function stateOf(store: FarmStore): ReadonlySignal<FarmState> {
  let last = NOT_CONNECTED;
  return computed(() => {
    const { data: summary = null, error: failure } = store.summary.value;
    const link = store.link.value;
    const error = link === 'live' ? null : (store.problem.value ?? failure?.code ?? null);
    if (summary !== last.summary || link !== last.link || error !== last.error) {
      last = { summary, link, error };
    }
    return last;
  });
}

function createConnection(target: FarmClientOptions, mayHold: () => boolean): SharedConnection {
  let supplied: Promise<string | null> | undefined;
  let isAccepted = false;

  function token(): Promise<string | null> {
    const source = connection.target.token;
    supplied ??= Promise.resolve().then(() => (typeof source === 'string' ? source : source()));
    return supplied;
  }

  function renew(): void {
    supplied = undefined;
    isAccepted = false;
    connection.refusedWith = null;
    client.cancelAll();
    void store.refresh();
  }

  function onFailure(error: ApiError): never {
    if (error.code === 'cancelled') throw error;
    if (!isAccepted || isUnauthorized(error)) supplied = undefined;
    if (!isUnauthorized(error)) throw error;

    if (isAccepted && typeof connection.target.token === 'function') {
      // A short-lived token has run out. The store would empty every widget if it heard of it.
      renew();
      throw new ApiError(0, 'cancelled', 'The token is being renewed');
    }
    const isNews = connection.refusedWith === null;
    isAccepted = false;
    connection.refusedWith = error.code;
    if (isNews) for (const consumer of connection.consumers) consumer.onRefused?.(error.code);
    throw error;
  }

  function followed<T>(call: Promise<T>): Promise<T> {
    const onAnswer = (answer: T): T => {
      isAccepted = true;
      connection.refusedWith = null;
      return answer;
    };
    return call.then(onAnswer, (cause) => onFailure(toApiError(cause)));
  }

  const plain = createApiClient({ server: target.server, token });
  const client: ApiClient = {
    request: (path, options) => followed(plain.request(path, options)),
    raw: (path, options) => followed(plain.raw(path, options)),
    cancelAll: plain.cancelAll,
  };
  const store = createFarmStore({ client, mayHold });
  const connection: SharedConnection = {
    store,
    state: stateOf(store),
    consumers: new Set(),
    target,
    refusedWith: null,
    renew,
  };
  return connection;
}

/** Null for what is no web address. People also give the API's address, or end it with a slash. */
export function serverAddress(text: string): string | null {
  try {
    return /^https?:\/\//i.test(text) ? new URL(text).href.replace(/(\/api)?\/*$/, '') : null;
  } catch {
    return null;
  }
}

const isSame = (a: FarmClientOptions | null, b: FarmClientOptions | null): boolean =>
  a?.server === b?.server && a?.token === b?.token;

/** `mayHold` is false while the page as a whole must not keep a request open. */
export function createConnectionPool(mayHold = (): boolean => true): Connect {
  let pool: SharedConnection[] = [];

  function open(target: FarmClientOptions): SharedConnection {
    const connection: SharedConnection = createConnection(target, () => {
      const rivals = pool.filter((each) => each.target.server === target.server);
      return rivals.indexOf(connection) < MAX_HELD_REQUESTS && mayHold();
    });
    pool.push(connection);
    return connection;
  }

  function leave(connection: SharedConnection, consumer: Consumer): void {
    connection.consumers.delete(consumer);
    if (connection.consumers.size > 0) return;
    connection.store.dispose();
    pool = pool.filter((each) => each !== connection);
  }

  return (consumer) => {
    const target = consumer.target();
    const held = pool.find(({ consumers }) => consumers.has(consumer));
    const found = pool.find((each) => isSame(each.target, target));
    if (held && held === found) return held;

    const isNewToken = held && !found && held.target.server === target?.server;
    if (isNewToken && [...held.consumers].every((each) => isSame(each.target(), target))) {
      held.target = target;
      held.renew();
      return held;
    }
    if (held) leave(held, consumer);
    if (!target) return null;
    const next = found ?? open(target);
    next.consumers.add(consumer);
    if (next.refusedWith) consumer.onRefused?.(next.refusedWith);
    return next;
  };
}

/** The module's own, because the elements and the client are separate scripts that must share it. */
export const connectPage: Connect = createConnectionPool();
