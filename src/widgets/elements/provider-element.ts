import type { Signal } from '@preact/signals-react';
import type { FarmClientOptions, FarmState, FarmTokenSource } from '../../store/client-types';
import {
  type Connect,
  type Connection,
  type Consumer,
  NOT_CONNECTED,
  serverAddress,
} from '../../store/connections';
import { PROVIDER } from '../views/element-table';
import { adoptEarlyProperties, attributeProblem } from './attributes';
import { emit } from './events';
import type { Providers } from './surroundings';

/** Tells when a listener takes its data, since nothing tells of a listener on an ancestor. */
function summaryEvent(state: FarmState, onRead: () => void): Event {
  const event = new CustomEvent('farm-summary', { bubbles: true, composed: true });
  return Object.defineProperty(event, 'detail', {
    get() {
      onRead();
      return state;
    },
  });
}

function toTokenSource(value: FarmTokenSource | null | undefined): FarmTokenSource | null {
  return typeof value === 'function' ? value : String(value ?? '').trim() || null;
}

/** Written without r2wc, which would copy the token into an attribute for any style to read. */
export function createProviderElement(
  providers: Signal<Providers>,
  defaultServer: string,
  connect: Connect,
): CustomElementConstructor {
  return class extends HTMLElement {
    static observedAttributes = Object.keys(PROVIDER.attributes);

    #token: FarmTokenSource | null = null;
    #connection: Connection | null = null;
    #consumer: Consumer = {
      target: () => this.#target(),
      onRefused: (code) => emit(this, 'farm-token-refused', { code }),
    };
    /** Null until it has had one. */
    #widgets: number | null = null;
    #isRead = false;
    #followed: { connection: Connection; stop(): void } | undefined;
    #told = NOT_CONNECTED;

    get summary(): FarmState['summary'] {
      this.#noteRead();
      return this.#connection?.state.peek().summary ?? null;
    }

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

    #target(): FarmClientOptions | null {
      const server = serverAddress(this.server?.trim() || defaultServer);
      const isUsable = this.isConnected && !attributeProblem(this, PROVIDER);
      return isUsable && server && this.#token ? { server, token: this.#token } : null;
    }

    #update(): void {
      this.#connection = connect(this.#consumer);
      const store = this.#connection?.store ?? null;
      const next = new Map(providers.peek());
      if (this.isConnected) next.set(this, { store, attach: () => this.#attach() });
      else next.delete(this);
      providers.value = next;
      this.#follow();
    }

    #attach(): () => void {
      const count = (change: number): void => {
        this.#widgets = (this.#widgets ?? 0) + change;
        queueMicrotask(() => this.#follow());
      };
      count(1);
      return () => count(-1);
    }

    #noteRead(): void {
      if (!this.#isRead) queueMicrotask(() => this.#follow());
      this.#isRead = true;
    }

    /** It rests once its last widget has gone, unless the page has taken data from it. */
    #follow(): void {
      const connection = this.#widgets !== 0 || this.#isRead ? this.#connection : null;
      if (connection === this.#followed?.connection) return;
      this.#followed?.stop();
      this.#followed = connection
        ? { connection, stop: connection.state.subscribe((state) => this.#tell(state)) }
        : undefined;
      // The page must not go on showing what a token that was taken away had given it.
      if (!this.#connection) this.#tell(NOT_CONNECTED);
    }

    #tell(state: FarmState): void {
      if (state === this.#told) return;
      this.#told = state;
      // Later, so that a listener may change the page, and this provider too.
      queueMicrotask(() => this.dispatchEvent(summaryEvent(state, () => this.#noteRead())));
    }
  };
}
