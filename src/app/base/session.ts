import { type ReadonlySignal, signal } from '@preact/signals-react';
import type {
  Login,
  Session as LoginAnswer,
  PasswordChange,
  Registration,
} from '../../domain/api/auth';
import { isUuid } from '../../domain/devices/devices';
import type { SessionClaims } from '../../domain/people/accounts';
import { SECOND_MS } from '../../domain/time/durations';
import {
  type AdaptingClient,
  adapterStorageKey,
  createAdaptingClient,
} from '../../store/adapting-client';
import { createFarmStore, type FarmStore } from '../../store/farm-store';
import { type ApiClient, createApiClient } from '../../store/http/api-client';
import { unreadableAnswer } from '../../store/http/api-error';
import { readOutcome } from '../../store/http/read-answer';
import { repeatSafely } from '../../store/http/repeat-safely';
import { createOverviewClient } from '../../store/overview-client';
import { type AppStorage, readJson } from './browser-storage';

function decodePayload(token: string): Partial<SessionClaims> | null {
  try {
    const base64 = (token.split('.')[1] ?? '').replace(/-/g, '+').replace(/_/g, '/');
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

/** What a token says of its holder, or null if it is no sign-in token. Only the server checks it. */
function readClaims(token: string): SessionClaims | null {
  const { userId, username, email = '', role = 'user', exp } = decodePayload(token) ?? {};
  if (userId === undefined || typeof username !== 'string' || typeof exp !== 'number') return null;
  return { userId, username, email, role, exp };
}

/** A farm's id, null for the user's own, or undefined when they have not chosen. */
type FarmChoice = string | null | undefined;

const KEY = 'farm-climate.farm';
const OWN = 'own';

/** It is kept with its user's id, so that the next person at this browser starts afresh. */
export function readFarmChoice(storage: AppStorage, userId: string): FarmChoice {
  const [chooser, farm = ''] = storage.read(KEY)?.split(' ') ?? [];
  if (chooser !== userId) return undefined;
  if (farm === OWN) return null;
  return isUuid(farm) ? farm : undefined;
}

export function writeFarmChoice(storage: AppStorage, userId: string, choice: FarmChoice): void {
  storage.write(KEY, choice === undefined ? null : `${userId} ${choice ?? OWN}`);
}

/** Each sign-in has a store of its own, so that no user sees what the one before had loaded. */
export interface SignedIn {
  user: SessionClaims;
  token: string;
  /** Null is the user's own farm. */
  farmId: string | null;
  store: FarmStore;
  /** All of the user's farms as one. It asks only while it is watched. */
  overview: FarmStore;
  offers: AdaptingClient['offers'];
}

export interface Session {
  current: ReadonlySignal<SignedIn | null>;
  /** True when the last sign-in ran out or was refused, rather than logged out. */
  wasEnded: ReadonlySignal<boolean>;
  /** True while `checkUser` runs. */
  isChecking: ReadonlySignal<boolean>;
  /** Asks the server for the role and e-mail address, which may be newer than the token. */
  checkUser(): Promise<void>;
  /** Opens another farm, with a store of its own, and remembers it. */
  chooseFarm(choice: FarmChoice): void;
  /** This and the next three reject with an `ApiError`. */
  postAnonymously<T>(path: string, body: object): Promise<T>;
  register(registration: Registration): Promise<unknown>;
  logIn(username: string, password: string): Promise<void>;
  changePassword(change: PasswordChange): Promise<void>;
  logOut(): void;
}

interface SessionHooks {
  checkIntervalSeconds?: () => number;
  /** Not called when a sign-in runs out. `client` still speaks for the user who is leaving. */
  onLogOut?: (client: ApiClient) => unknown;
}

const browserTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

export function createSession(storage: AppStorage, now: number, hooks: SessionHooks = {}): Session {
  const { checkIntervalSeconds, onLogOut } = hooks;
  const anonymous = repeatSafely(createApiClient({ server: '', token: () => null }));
  const current = signal<SignedIn | null>(null);
  const wasEnded = signal(false);
  const isChecking = signal(false);
  /** A new password ends the old token, whose 401 may arrive before the new token does. */
  let passwordChange: Promise<unknown> | undefined;

  /** `choice` is the farm to open. Without one, the same user stays where they are. */
  function adopt(token: string | null, choice?: FarmChoice): void {
    const previous = current.peek();
    previous?.store.dispose();
    previous?.overview.dispose();
    previous?.store.client.cancelAll();
    const known = previous?.token === token ? previous.user : null;
    const user = known ?? (token ? readClaims(token) : null);
    if (!token || !user) {
      current.value = null;
      return;
    }
    const last =
      previous?.user.userId === user.userId
        ? previous.farmId
        : readFarmChoice(storage, user.userId);
    const farmId = choice === undefined ? (last ?? null) : choice;
    const plain = createApiClient({
      server: '',
      token: () => token,
      farmId: () => farmId,
      onUnauthorized: async () => {
        await passwordChange;
        if (current.peek()?.store.client === client) end(true);
      },
    });
    const key = adapterStorageKey(user.userId);
    const client = createAdaptingClient(repeatSafely(plain), {
      read: () => readJson(storage, key),
      write: (value) => storage.write(key, JSON.stringify(value)),
    });
    current.value = {
      user,
      token,
      offers: client.offers,
      farmId,
      store: createFarmStore({ client, checkIntervalSeconds }),
      overview: createFarmStore({ client: createOverviewClient(client), checkIntervalSeconds }),
    };
  }

  function end(unasked: boolean): void {
    storage.write('token', null);
    wasEnded.value = unasked;
    adopt(null);
  }

  function logOut(): void {
    const token = current.peek()?.token;
    end(false);
    if (token) onLogOut?.(createApiClient({ server: '', token: () => token }));
  }

  function hasChosen({ userId }: SessionClaims): boolean {
    return readFarmChoice(storage, userId) !== undefined;
  }

  function chooseFarm(choice: FarmChoice): void {
    const signedIn = current.peek();
    if (!signedIn) return;
    writeFarmChoice(storage, signedIn.user.userId, choice);
    if (signedIn.farmId !== (choice ?? null)) adopt(signedIn.token, choice ?? null);
  }

  function keep({ token, start_farm_id }: LoginAnswer): void {
    const user = readClaims(token);
    if (!user) throw unreadableAnswer(200);
    if (start_farm_id && !hasChosen(user)) writeFarmChoice(storage, user.userId, start_farm_id);
    storage.write('token', token);
    adopt(token);
  }

  function postAnonymously<T>(path: string, body: object): Promise<T> {
    return anonymous.request<T>(path, { method: 'POST', body, anonymous: true, read: readOutcome });
  }

  function register(registration: Registration): Promise<unknown> {
    return postAnonymously('/auth/register', { ...registration, timezone: browserTimeZone() });
  }

  async function logIn(username: string, password: string): Promise<void> {
    const login: Login = { username, password, timezone: browserTimeZone() };
    keep(await postAnonymously('/auth/login', login));
  }

  async function changePassword(body: PasswordChange): Promise<void> {
    const client = current.peek()?.store.client ?? anonymous;
    const change = client
      .request<LoginAnswer>('/auth/change-password', { method: 'POST', body })
      .then(keep);
    passwordChange = change.catch(() => null);
    await change;
  }

  async function checkUser(): Promise<void> {
    const asked = current.peek();
    if (!asked) return;
    isChecking.value = true;
    // With no answer, what the token says stands.
    const answer = await asked.store.client
      .request<Partial<LoginAnswer>>('/auth/verify')
      .catch(() => null);
    if (answer?.user && current.peek()?.store === asked.store) {
      const { role = asked.user.role, email = asked.user.email } = answer.user;
      current.value = { ...asked, user: { ...asked.user, role, email } };
      if (answer.start_farm_id && !hasChosen(asked.user)) chooseFarm(answer.start_farm_id);
    }
    isChecking.value = false;
  }

  // The browser's clock is trusted only here. From then on the server says when a token has run out.
  const stored = storage.read('token');
  if (stored && (readClaims(stored)?.exp ?? 0) * SECOND_MS > now) adopt(stored);
  else if (stored) end(true);
  storage.watch('token', adopt);

  return {
    current,
    wasEnded,
    isChecking,
    checkUser,
    chooseFarm,
    postAnonymously,
    register,
    logIn,
    changePassword,
    logOut,
  };
}
