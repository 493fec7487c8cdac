import { createFarmStore, type FarmStore } from '../../store/farm-store';
import { type ApiClient, createApiClient } from '../../store/http/api-client';
import { ApiError, isUnauthorized, toApiError } from '../../store/http/api-error';
import type { FarmTokenSource } from './public-types';

export interface Connection {
  server: string;
  store: FarmStore;
  /** Keeps the store, so that what is on screen stays until the new token's answer comes. */
  setToken(token: FarmTokenSource): void;
}

/** A provider's store, and the changing token behind it. */
export function createConnection(
  server: string,
  firstToken: FarmTokenSource,
  onRefused: (code: string) => void,
): Connection {
  let source = firstToken;
  let supplied: Promise<string | null> | undefined;
  let standing: 'untried' | 'accepted' | 'refused' = 'untried';

  function token(): Promise<string | null> {
    supplied ??= Promise.resolve().then(() => (typeof source === 'string' ? source : source()));
    return supplied;
  }

  function renew(): void {
    supplied = undefined;
    standing = 'untried';
    client.cancelAll();
    void store.refresh();
  }

  function onFailure(error: ApiError): never {
    if (error.code === 'cancelled') throw error;
    if (standing !== 'accepted' || isUnauthorized(error)) supplied = undefined;
    if (!isUnauthorized(error)) throw error;

    if (standing === 'accepted' && typeof source === 'function') {
      // A short-lived token has run out. The store would empty every widget if it heard of it.
      renew();
      throw new ApiError(0, 'cancelled', 'The token is being renewed');
    }
    const isNews = standing !== 'refused';
    standing = 'refused';
    if (isNews) onRefused(error.code);
    throw error;
  }

  function followed<T>(call: Promise<T>): Promise<T> {
    const onAnswer = (answer: T): T => {
      standing = 'accepted';
      return answer;
    };
    return call.then(onAnswer, (cause) => onFailure(toApiError(cause)));
  }

  const plain = createApiClient({ server, token });
  const client: ApiClient = {
    request: (path, options) => followed(plain.request(path, options)),
    raw: (path, options) => followed(plain.raw(path, options)),
    cancelAll: plain.cancelAll,
  };
  const store = createFarmStore({ client });

  return {
    server,
    store,
    setToken(next) {
      if (next === source) return;
      source = next;
      renew();
    },
  };
}
