import { expect, onTestFinished, test, vi } from 'vitest';
import type { AppStorage } from '../../../src/app/base/browser-storage';
import { createSession, readFarmChoice, writeFarmChoice } from '../../../src/app/base/session';
import { startTestServer } from '../../support/test-server';

const EXPIRY_SECONDS = 1_800_000_000;
const claims = {
  userId: 'u',
  username: 'سلمى',
  email: 's@x.eg',
  role: 'user',
  exp: EXPIRY_SECONDS,
};
const tokenOf = (payload: unknown) =>
  `head.${Buffer.from(JSON.stringify(payload)).toString('base64url')}.signature`;

function start(token: string | null, now: number) {
  const stored = { token };
  const storage: AppStorage = {
    read: () => stored.token,
    write: (_, value) => {
      stored.token = value;
    },
    watch: () => {},
  };
  return { stored, session: createSession(storage, now) };
}

test('a stored token that has not run out signs its holder in, Arabic name and all', () => {
  const { session } = start(tokenOf(claims), EXPIRY_SECONDS * 1000 - 1);
  expect(session.current.value?.user).toEqual(claims);
});

test('a stored token is removed at the instant it runs out', () => {
  const { session, stored } = start(tokenOf(claims), EXPIRY_SECONDS * 1000);
  expect([session.current.value, stored.token]).toEqual([null, null]);
});

test.each(['garbage', 'a.%%%.c', tokenOf(null), tokenOf({ ...claims, exp: undefined })])(
  'the unreadable token %s is removed',
  (token) => {
    const { session, stored } = start(token, 0);
    expect([session.current.value, stored.token]).toEqual([null, null]);
  },
);

test("a user stays signed in when the old token's refusal overtakes the new password's answer", async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const farm = await server.addFarm();
  const { session, stored } = start(farm.token, 0);
  const client = session.current.value?.store.client;

  const realFetch = fetch;
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal('fetch', async (path: string, options: RequestInit) => {
    const answer = await realFetch(server.url + path, options);
    if (path.endsWith('/change-password')) {
      await expect(client?.request('/dashboard/summary')).rejects.toMatchObject({ status: 401 });
      await new Promise((resolve) => setTimeout(resolve));
    }
    return answer;
  });

  await session.changePassword({ current_password: farm.password, new_password: 'another secret' });
  expect(stored.token).not.toBe(farm.token);
  expect(session.current.value?.token).toBe(stored.token);
  expect(session.wasEnded.value).toBe(false);
});

const FARM = '0b6f1c52-7d0e-4a55-9a35-3c1f6f0d8e11';

function storageWith(initial: string | null): AppStorage {
  let stored = initial;
  const write = (_: string, value: string | null) => {
    stored = value;
  };
  return { read: () => stored, write, watch: () => {} };
}

test.each([FARM, null, undefined])(
  'the choice %s is kept for its user, and for no other',
  (choice) => {
    const storage = storageWith(null);
    writeFarmChoice(storage, 'salma', choice);
    expect([readFarmChoice(storage, 'salma'), readFarmChoice(storage, 'omar')]).toEqual([
      choice,
      undefined,
    ]);
  },
);

test('a stored choice that could not go in a header is no choice', () => {
  expect(readFarmChoice(storageWith('salma مزرعة'), 'salma')).toBeUndefined();
});
