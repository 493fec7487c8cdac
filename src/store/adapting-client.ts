/*
 * The app's client. It learns from the first summary whether the server is a basic one, which
 * offers only the original calls, and only then loads the adapter that stands in for the rest.
 */
import { signal } from '@preact/signals-core';
import type { Device } from '../domain/api/devices';
import type { AdapterStorage } from './basic/bell';
import { ROW_CAPS } from './basic/row-caps';
import type { BasicSummary } from './basic/summary';
import type { ApiClient, RequestOptions } from './http/api-client';
import { toApiError } from './http/api-error';
import { SUMMARY_PATH } from './http/poll-loop';

/** What a server can do beyond the original calls. */
export type ServerFeature =
  | 'choose-message-language'
  | 'connect-devices'
  | 'follow-alarms'
  | 'keep-flocks'
  | 'manage-accounts'
  | 'manage-serials'
  | 'restore-devices'
  | 'share-farm'
  | 'show-elsewhere'
  | 'tune-alarms';

export interface AdaptingClient extends ApiClient {
  /** True until a summary shows otherwise. It reads a signal. */
  offers(feature: ServerFeature): boolean;
}

export type AdapterStorageKey = `farm-climate.basic.${string}`;

export function adapterStorageKey(userId: string): AdapterStorageKey {
  return `farm-climate.basic.${userId}`;
}

/** Where the server leaves the screens short of the truth. */
interface DataGaps {
  /** The devices that are judged by the default limits, because their own could not be loaded. */
  defaulted: Device[];
  /** Set when a table with no start date holds only this many of a device's readings. */
  rowCap: number | null;
}

export function dataGapsOf(summary: Partial<BasicSummary> | null | undefined): DataGaps {
  const { defaulted = [], devices = [] } = summary ?? {};
  const isCut = devices.some((one) => one.reading_count > ROW_CAPS.undated);
  return { defaulted, rowCap: isCut ? ROW_CAPS.undated : null };
}

function isBasicSummary(answer: unknown): boolean {
  const { version, latest_readings: devices, data } = Object(answer);
  return version === undefined && Array.isArray(devices ?? data?.latest_readings);
}

export function createAdaptingClient(plain: ApiClient, storage: AdapterStorage): AdaptingClient {
  const isBasic = signal(false);
  let adapter: ApiClient | undefined;
  /** Whom calls go to, once a summary has come. */
  let chosen: ApiClient | undefined;
  /** Whom the latest failed summary points to, until then. */
  let guess: Promise<ApiClient> | undefined;

  async function loadAdapter(): Promise<ApiClient> {
    const { createAdapter } = await import('./basic/adapter').catch((cause) => {
      throw toApiError(cause);
    });
    adapter ??= createAdapter(plain, storage);
    return adapter;
  }

  async function firstSummary<T>(options?: RequestOptions): Promise<T> {
    const answer = await plain.request<T>(SUMMARY_PATH, options);
    if ('version' in Object(answer)) chosen = plain;
    if (!isBasicSummary(answer)) return answer;
    chosen = await loadAdapter();
    isBasic.value = true;
    return chosen.request<T>(SUMMARY_PATH, options);
  }

  function detect<T>(options?: RequestOptions): Promise<T> {
    const summary = firstSummary<T>(options);
    // Our own server names a code in every HTTP error.
    guess = summary
      .then(
        () => plain,
        (cause) => (toApiError(cause).code === 'unknown' ? loadAdapter() : plain),
      )
      .catch(() => plain);
    return summary;
  }

  async function choose(): Promise<ApiClient> {
    // Lets the store's loop ask first, if it is just starting.
    await Promise.resolve();
    if (!guess) detect().catch(() => null);
    const waitedFor = guess;
    const guessed = await waitedFor;
    return chosen ?? (guessed && guess === waitedFor ? guessed : choose());
  }

  return {
    offers: () => !isBasic.value,
    cancelAll: plain.cancelAll,
    async request<T>(path: string, options?: RequestOptions) {
      if (chosen) return chosen.request<T>(path, options);
      if (path === SUMMARY_PATH) return detect<T>(options);
      // Both kinds answer this one, and it is asked before any screen is drawn.
      const client = path === '/auth/verify' ? plain : await choose();
      return client.request<T>(path, options);
    },
    raw: async (path, options) => (chosen ?? (await choose())).raw(path, options),
  };
}
