import { type ReadonlySignal, signal } from '@preact/signals-react';
import type { SessionClaims } from '../../domain/accounts';
import type { Login, Session as LoginAnswer } from '../../domain/api/auth';
import { SECOND_MS } from '../../domain/time';
import { createApiClient } from '../../store/api-client';
import { unreadableAnswer } from '../../store/api-error';
import { createFarmStore, type FarmStore } from '../../store/farm-store';
import type { AppStorage } from '../browser-storage';
import { readClaims } from './read-claims';

/** Each sign-in has a store of its own, so that no user sees what the one before had loaded. */
export interface SignedIn {
  user: SessionClaims;
  store: FarmStore;
}

export interface Session {
  current: ReadonlySignal<SignedIn | null>;
  /** True when the last sign-in ran out or was refused, rather than logged out. */
  wasEnded: ReadonlySignal<boolean>;
  /** Rejects with an `ApiError`. */
  logIn(username: string, password: string): Promise<void>;
  logOut(): void;
}

export function createSession(storage: AppStorage, now: number): Session {
  const anonymous = createApiClient({ server: '', token: () => null });
  const current = signal<SignedIn | null>(null);
  const wasEnded = signal(false);

  function adopt(token: string | null): void {
    const previous = current.peek();
    previous?.store.dispose();
    previous?.store.client.cancelAll();
    const user = token ? readClaims(token) : null;
    if (!user) {
      current.value = null;
      return;
    }
    const client = createApiClient({
      server: '',
      token: () => token,
      onUnauthorized: () => {
        if (current.peek()?.store.client === client) end(true);
      },
    });
    current.value = { user, store: createFarmStore({ client }) };
  }

  function end(unasked: boolean): void {
    storage.write('token', null);
    wasEnded.value = unasked;
    adopt(null);
  }

  async function logIn(username: string, password: string): Promise<void> {
    const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const body: Login = { username, password, timezone };
    const options = { method: 'POST', body, anonymous: true } as const;
    const { token } = await anonymous.request<LoginAnswer>('/auth/login', options);
    if (!readClaims(token)) throw unreadableAnswer(200);
    storage.write('token', token);
    adopt(token);
  }

  // The browser's clock is trusted only here. From then on the server says when a token has run out.
  const stored = storage.read('token');
  if (stored && (readClaims(stored)?.exp ?? 0) * SECOND_MS > now) adopt(stored);
  else if (stored) end(true);
  storage.watch('token', adopt);

  return { current, wasEnded, logIn, logOut: () => end(false) };
}
