import { afterAll, beforeAll, expect, it } from 'vitest';
import { createSettingsStore } from '../../../../src/app/notifications/settings/settings-store';
import { createSettingsSync } from '../../../../src/app/notifications/settings/settings-sync';
import { type ApiClient, createApiClient } from '../../../../src/store/api-client';
import { createApi, type TestFarm } from '../../../support/api';
import { startTestServer, type TestServer } from '../../../support/test-server';
import { memoryStorage } from '../samples';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const newUser = () => createApi(server.url).addFarm();
const onServer = (user: TestFarm) => user.get('/notifications/settings');

function openBrowser(user: TestFarm, storage = memoryStorage()) {
  const real = createApiClient({ server: server.url, token: () => user.token });
  const line = { isDown: false };
  const client: ApiClient = {
    ...real,
    request: (...call) => (line.isDown ? Promise.reject(new TypeError()) : real.request(...call)),
  };
  const settings = createSettingsStore(storage);
  const sync = createSettingsSync({ client, storage, settings, userId: user.user.id });
  return { storage, settings, sync, line };
}

it('sends the language and every setting that affects delivery', async () => {
  const user = await newUser();
  const { storage, settings, sync } = openBrowser(user);
  const local = {
    enabled: false,
    emailEnabled: false,
    criticalOnly: true,
    connectionTimeouts: { offlineThreshold: 2.5 },
    connectionNotifications: {
      enablePeriodicReminders: false,
      reminderInterval: 9,
      enableCriticalAlerts: false,
      criticalThreshold: 90,
      enableReconnectionAlerts: false,
    },
  };
  const push = {
    criticalAlerts: false,
    connectionAlerts: false,
    sensorAlerts: false,
    systemAlerts: true,
    sound: false,
    vibration: false,
    quietHours: { enabled: true, start: '21:30', end: '05:00' },
  };
  settings.change({ local, push });
  storage.write('preferred-language', 'ar');
  await sync.run();
  expect(await onServer(user)).toMatchObject({ ...local, ...push, language: 'ar' });
});

it('lets a second browser take the changes in, and undo none', async () => {
  const user = await newUser();
  const [phone, desk] = [openBrowser(user), openBrowser(user)];
  phone.settings.change({ push: { enabled: true, sound: false } });
  phone.storage.write('preferred-language', 'ar');
  await phone.sync.run();
  desk.settings.change({ local: { criticalOnly: true } });
  await desk.sync.run();
  await desk.sync.run();

  const all = { enabled: true, sound: false, criticalOnly: true, language: 'ar' };
  expect(await onServer(user)).toMatchObject(all);
  expect(desk.settings.current.value.push).toMatchObject({ enabled: false, sound: false });
});

it('says when a change was not sent, and sends it after a reload', async () => {
  const user = await newUser();
  const { storage, settings, sync, line } = openBrowser(user);
  line.isDown = true;
  settings.change({ push: { vibration: false } });
  await sync.run();
  expect(sync.error.value?.code).toBe('network');
  await openBrowser(user, storage).sync.run();
  expect((await onServer(user)).vibration).toBe(false);
});

it("does not hand one user's silence to the next on the same browser", async () => {
  const [first, next] = [await newUser(), await newUser()];
  const before = openBrowser(first);
  before.settings.change({ local: { enabled: false } });
  await before.sync.run();
  const after = openBrowser(next, before.storage);
  await after.sync.run();
  expect((await onServer(next)).enabled).toBe(true);
  expect(after.settings.current.value.local.enabled).toBe(true);
});
