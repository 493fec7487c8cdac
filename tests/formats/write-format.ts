/** Stores this release's format: npx vitest run --config tests/formats/vitest.config.ts */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { version } from '../../package.json';
import { backUp } from '../../src/server/ops/backup';
import { GOOD_AIR } from '../support/api';
import { addHouse, kindsOf, MINUTE } from '../support/house';
import { newBrowserKeys } from '../support/push-service';
import { startTestServer, type TestServer } from '../support/test-server';
import { contentOf, FORMATS_DIR, type FormatNotes } from './stored-format';

/** Puts something in every table, through the routes. No name resolves, so nothing is sent. */
async function useEverything(server: TestServer): Promise<FormatNotes> {
  const { farm, device, report } = await addHouse(server, {
    name: 'عنبر ١',
    settings: { co2High: 3000 },
  });
  const admin = await server.admin();
  await admin.put('/admin/own-sensors', { for_everyone: true });
  await admin.post('/admin/mqtt/bindings', { device_serial: device.serial, topic: 'barn' });
  await admin.post(`/auth/users/${farm.user.id}/reset-link`);
  await server.anonymous.call('POST', '/auth/login', {
    body: { username: 'x', password: 'wrong' },
  });
  await server.anonymous.post('/pairings', { origin: 'http://farm.example' });

  await farm.post('/lorawan/key');
  await farm.post('/displays', { name: 'Office', settings: { sound: true } });
  await farm.post('/webhooks', { url: 'https://hook.invalid/' });
  await farm.put('/notifications/settings', { language: 'ar' });
  const subscription = { endpoint: 'https://push.invalid/1', keys: newBrowserKeys().keys };
  await farm.post('/notifications/subscribe', { subscription, userAgent: 'Test' });
  await farm.post('/team/invitations', { role: 'worker' });
  await farm.put('/team/escalation', { people: [farm.user.id], minutes: 10 });
  await farm.post('/flocks', { devices: [device.id], placed_on: '2026-05-01', preset: 'ross' });

  await device.sendHistory([
    { ...GOOD_AIR, timestamp: server.clock.iso(-MINUTE), temperature: -127 },
  ]);
  await report({ temperature: 38.25 });
  await server.deliver();
  await farm.put('/sensor-alerts/mark-all-read');
  await farm.post(`${device.path}/restart`);

  return {
    now: server.clock.now(),
    username: farm.username,
    session: farm.token,
    deviceKey: device.key,
    displayToken: (await farm.addToken()).token,
    pushKey: (await farm.get('/notifications/vapid-key')).publicKey,
    readings: (await device.readings()).map(({ timestamp, temperature }) => ({
      timestamp,
      temperature,
    })),
    openAlarms: kindsOf((await farm.summary()).alarms),
  };
}

it(`stores the format of ${version}`, async () => {
  const server = await startTestServer({ frozenAt: Date.parse('2026-06-10T12:00:00Z') });
  onTestFinished(() => server.close());
  const notes = await useEverything(server);
  const file = join(server.dataDir, 'backup');
  await backUp(server, file);

  const empty = Object.entries(contentOf(file)).flatMap(([table, rows]) =>
    rows.length ? [] : table,
  );
  expect(empty, 'tables that useEverything must fill').toEqual([]);
  writeFileSync(join(FORMATS_DIR, `${version}.db.gz`), gzipSync(readFileSync(file), { level: 9 }));
  writeFileSync(join(FORMATS_DIR, `${version}.json`), `${JSON.stringify(notes, null, 2)}\n`);
});
