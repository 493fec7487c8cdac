import type { Signal } from '@preact/signals-react';
import { createFarmStore, type FarmStore } from '../../store/farm-store';
import { type ApiClient, createApiClient } from '../../store/http/api-client';
import { ApiError, isUnauthorized, toApiError } from '../../store/http/api-error';
import { adoptEarlyProperties, attributeName, attributeProblem } from './attributes';
import { PROVIDER } from './element-table';
import { emit } from './events';
import type { FarmTokenSource } from './public-types';
import type { Providers } from './surroundings';

interface Connection {
  server: string;
  store: FarmStore;
  /** Keeps the store, so that what is on screen stays until the new token's answer comes. */
  setToken(token: FarmTokenSource): void;
}

/** A provider's store, and the changing token behind it. */
function createConnection(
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

function toTokenSource(value: FarmTokenSource | null | undefined): FarmTokenSource | null {
  return typeof value === 'function' ? value : String(value ?? '').trim() || null;
}

/** Written without r2wc, which would copy the token into an attribute for any style to read. */
export function createProviderElement(
  providers: Signal<Providers>,
  defaultServer: string,
): CustomElementConstructor {
  return class extends HTMLElement {
    static observedAttributes = Object.keys(PROVIDER.attributes).map(attributeName);

    #token: FarmTokenSource | null = null;
    #connection: Connection | undefined;

    get token(): FarmTokenSource | null {
      return this.#token;
    }

    set token(value: FarmTokenSource | null | undefined) {
      this.#token = toTokenSource(value);
      this.#updateSoon();
    }

    get server(): string | null {
      return this.getAttribute('server');
    }

    set server(value: string | null | undefined) {
      this.#reflect('server', value);
    }

    get theme(): string | null {
      return this.getAttribute('theme');
    }

    set theme(value: string | null | undefined) {
      this.#reflect('theme', value);
    }

    connectedCallback(): void {
      adoptEarlyProperties(this, PROVIDER);
      this.#update();
    }

    disconnectedCallback(): void {
      this.#updateSoon();
    }

    attributeChangedCallback(name: string, _old: string | null, text: string | null): void {
      if (name === 'token') this.#token = toTokenSource(text);
      this.#updateSoon();
    }

    #reflect(name: string, value: string | null | undefined): void {
      if (value) this.setAttribute(name, value);
      else this.removeAttribute(name);
    }

    /** So that a move keeps the store, and a new server is never sent the old server's token. */
    #updateSoon(): void {
      queueMicrotask(() => this.#update());
    }

    #update(): void {
      const server = (this.server?.trim() || defaultServer).replace(/(\/api)?\/*$/, '');
      const isUsable = this.isConnected && !attributeProblem(this, PROVIDER);
      const token = isUsable ? this.#token : null;
      if (!token || this.#connection?.server !== server) {
        this.#connection?.store.dispose();
        this.#connection = undefined;
      }
      if (token) {
        const onRefused = (code: string): void => emit(this, 'farm-token-refused', { code });
        this.#connection ??= createConnection(server, token, onRefused);
        this.#connection.setToken(token);
      }

      const next = new Map(providers.peek());
      if (this.isConnected) next.set(this, this.#connection?.store ?? null);
      else next.delete(this);
      providers.value = next;
    }
  };
}
