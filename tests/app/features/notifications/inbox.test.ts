import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { createNewsElsewhere } from '../../../../src/app/features/notifications/announce-elsewhere';
import { historyOf } from '../../../../src/app/features/notifications/bell/panel';
import { createBrowserSettings } from '../../../../src/app/features/notifications/browser-settings';
import { createInbox } from '../../../../src/app/features/notifications/inbox';
import { createNews } from '../../../../src/app/features/notifications/use-announcements';
import type { Bell } from '../../../../src/domain/api/notifications';
import { createFarmStore } from '../../../../src/store/farm-store';
import { type ApiClient, createApiClient } from '../../../../src/store/http/api-client';
import { GOOD_AIR, type Json, type TestFarm } from '../../../support/api';
import { startTestServer, type TestServer } from '../../../support/test-server';
import { memoryStorage } from './samples';

const SENT = 'farm-climate.notifications.sent';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const onServer = (user: TestFarm) => user.get('/notifications/settings');
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 10_000 });
const asStored = (items: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(items).map(([key, value]) => [key, JSON.stringify(value)]));

async function openBrowser(user: TestFarm, stored: Record<string, string> = {}) {
  const real = createApiClient({ server: server.url, token: () => user.token });
  const line = { losesChanges: false };
  const client: ApiClient = {
    ...real,
    request: (path, options) =>
      line.losesChanges && options?.method
        ? Promise.reject(new TypeError())
        : real.request(path, options),
  };
  const store = createFarmStore({ client });
  const storage = memoryStorage(stored);
  const settings = createBrowserSettings(storage);
  const onUnsaved = vi.fn();
  const inbox = createInbox({ store, storage, settings, userId: user.user.id, onUnsaved });
  const stop = inbox.follow();
  onTestFinished(() => {
    stop();
    store.dispose();
  });
  const bell = () => inbox.bell.peek().data as Bell;
  await eventually(bell).toBeDefined();
  return { inbox, bell, settings, line, onUnsaved };
}

async function addHotFarm() {
  const farm = await server.addFarm();
  const house = await farm.addDevice({ settings: { offlineAfterSeconds: 3600 } });
  await house.send({ ...GOOD_AIR, temperature: 35, humidity: 80 });
  return farm;
}

it("takes Clear All and the user's settings to the phone, but not a muted desk", async () => {
  const farm = await addHotFarm();
  const [desk, phone] = [await openBrowser(farm), await openBrowser(farm)];
  desk.settings.change({ soundEnabled: false });
  desk.inbox.changeSettings({ maxNotifications: 20 });
  desk.inbox.remove(desk.bell().rows);
  const cleared = {
    rows: [{ is_current: false }, { is_current: false }],
    settings: { maxNotifications: 20 },
  };
  expect(desk.bell()).toMatchObject(cleared);
  await eventually(phone.bell).toMatchObject(cleared);
  expect([desk, phone].map(({ settings }) => settings.current.value.soundEnabled)).toEqual([
    false,
    true,
  ]);
});

it('takes back a change that could not be saved, and says so', async () => {
  const { inbox, bell, line, onUnsaved } = await openBrowser(await server.addFarm());
  line.losesChanges = true;
  inbox.changeSettings({ vibration: false });
  expect(bell().settings.vibration).toBe(false);
  await eventually(() => bell().settings.vibration).toBe(true);
  expect(onUnsaved.mock.calls).toMatchObject([[{ code: 'network' }]]);
});

it('leaves the language of messages alone on a phone that is in Arabic', async () => {
  const farm = await server.addFarm();
  const { inbox } = await openBrowser(farm, { 'preferred-language': 'ar' });
  inbox.changeSettings({ sound: false });
  await eventually(() => onServer(farm)).toMatchObject({ sound: false, language: 'en' });
});

it('keeps the usual settings under the two storage keys', async () => {
  const stored: Record<string, string> = {};
  (await openBrowser(await server.addFarm(), stored)).settings.change({ soundEnabled: false });
  expect(JSON.parse(stored.notificationSettings)).toEqual({
    enabled: true,
    soundEnabled: false,
    toastEnabled: true,
    emailEnabled: true,
    criticalOnly: false,
    checkInterval: 30,
    autoAcknowledge: false,
    maxNotifications: 10,
    connectionTimeouts: { offlineThreshold: 1 },
    connectionNotifications: {
      enableBrowserNotifications: true,
      enablePeriodicReminders: true,
      reminderInterval: 5,
      enableCriticalAlerts: true,
      criticalThreshold: 30,
      enableReconnectionAlerts: true,
    },
  });
  expect(JSON.parse(stored.pushNotificationSettings)).toEqual({
    enabled: false,
    criticalAlerts: true,
    connectionAlerts: true,
    sensorAlerts: true,
    systemAlerts: false,
    sound: true,
    vibration: true,
    quietHours: { enabled: false, start: '22:00', end: '07:00' },
  });
});

it('hands over once what the first release kept, and undoes no later change', async () => {
  const farm = await addHotFarm();
  const [first, second] = (await farm.get('/sensor-alerts')).alerts.map(({ id }: Json) => id);
  await farm.put('/notifications/settings', { connectionTimeouts: { offlineThreshold: 9 } });
  const agreed = { connectionTimeouts: { offlineThreshold: 5 } };
  const stored = asStored({
    notificationSettings: {
      ...agreed,
      maxNotifications: 25,
      toastEnabled: false,
      checkInterval: 10,
    },
    pushNotificationSettings: { enabled: true, quietHours: { start: '21:30' } },
    [SENT]: { ...agreed, language: 'ar', userId: farm.user.id },
    'farm-climate.notifications.marks': { [farm.user.id]: { read: [first], removed: [second] } },
  });
  const { settings } = await openBrowser(farm, stored);
  expect(settings.current.value).toMatchObject({
    toastEnabled: false,
    checkInterval: 10,
    pushEnabled: true,
  });
  expect(await onServer(farm)).toMatchObject({
    language: 'en',
    maxNotifications: 25,
    quietHours: { start: '21:30' },
    connectionTimeouts: { offlineThreshold: 9 },
  });
  const marks = async () =>
    Object.fromEntries(
      (await farm.get('/notifications/bell')).rows.map((row: Json) => [
        row.id,
        [row.is_read, row.is_current],
      ]),
    );
  await eventually(marks).toEqual({ [first]: [true, true], [second]: [true, false] });

  const closedBrowser = { ...stored };
  await farm.put('/notifications/settings', { maxNotifications: 7 });
  expect((await openBrowser(farm, closedBrowser)).bell().settings.maxNotifications).toBe(7);
});

it("does not hand one user's silence to the next, and keeps it for the first", async () => {
  const [first, next] = [await server.addFarm(), await server.addFarm()];
  const stored = asStored({
    notificationSettings: { enabled: false },
    [SENT]: { userId: first.user.id },
  });
  const isOnFor = async (user: TestFarm) =>
    (await openBrowser(user, stored)).bell().settings.enabled;
  expect([await isOnFor(next), await isOnFor(first), await isOnFor(next)]).toEqual([
    true,
    false,
    true,
  ]);
});

it('takes the good parts of damaged settings, and the usual for the rest', async () => {
  const farm = await server.addFarm();
  const usual = await onServer(farm);
  const notificationSettings = {
    enabled: 0,
    criticalOnly: true,
    checkInterval: 1,
    maxNotifications: 51,
    connectionTimeouts: { offlineThreshold: 0.7 },
    connectionNotifications: null,
  };
  const stored = { ...asStored({ notificationSettings }), pushNotificationSettings: '{"sou' };
  const { bell, settings } = await openBrowser(farm, stored);
  expect(bell().settings).toEqual({ ...usual, criticalOnly: true });
  expect(settings.current.value.checkInterval).toBe(30);
});

const row = (id: string, at: number, fields: Json = {}): Json => ({
  ...{
    id,
    at: new Date(at).toISOString(),
    alert: { id: id[0] },
    type: 'critical',
    manner: 'aloud',
  },
  ...fields,
});
const idsOf = (rows: Json[]) => rows.map(({ id }) => id).join(' ');

it('announces each alarm once, and nothing from before the page or read elsewhere', () => {
  const newsIn = createNews(100);
  const news = (rows: Json[], reminders: Json[] = []) => idsOf(newsIn({ rows, reminders } as Bell));
  const known = [row('b1', 101), row('a1', 100)];
  expect([news(known), news(known)]).toEqual(['b1', '']);
  const unheard = [row('d1', 150, { is_read: true }), row('e1', 150, { manner: 'none' })];
  const rows = [row('c2', 200), row('c1', 20), ...unheard, ...known];
  expect(news(rows, [row('a2', 200), row('c3', 200)])).toBe('c2 a2');
});

it('filters the history, which is newest first', () => {
  const rows = [
    row('heat', 1, { is_read: true, is_current: false }),
    row('damp', 2, { type: 'warning' }),
    row('back', 3, { type: 'success' }),
  ];
  const filters = ['all', 'unread', 'critical', 'warning', 'info'] as const;
  expect(filters.map((filter) => idsOf(historyOf(rows, filter)))).toEqual([
    'back damp heat',
    'back damp',
    'heat',
    'damp',
    'back',
  ]);
});

it("announces another farm's critical alarm once, and again when it worsens", async () => {
  const farm = await addHotFarm();
  const [settings, { alarms }] = [(await openBrowser(farm)).bell().settings, await farm.summary()];
  const [heat] = alarms;
  const now = Date.parse(heat.timestamp) + 1000;
  expect(createNewsElsewhere(now)([heat], settings, now)).toEqual([]);
  expect(createNewsElsewhere(0)([heat], { ...settings, criticalAlerts: false }, now)).toEqual([]);

  const newsIn = createNewsElsewhere(now);
  const events = (...urgent: Json[]) => newsIn(urgent, settings, now).map(({ event }) => event);
  const worse = { ...heat, sounded_again: 'worsened' };
  const silence = { ...heat, id: 'silence', alert_type: 'device_offline' };
  expect([events(), events(heat), events(heat), events(worse), events(worse, silence)]).toEqual([
    [],
    ['raised'],
    [],
    ['worsened'],
    [],
  ]);
});
