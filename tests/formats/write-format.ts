/** Stores this release's format: npx vitest run --config tests/formats/vitest.config.ts */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { version } from '../../package.json';
import { backUp } from '../../src/server/outputs/backups/backup';
import { restore } from '../../src/server/outputs/backups/restore';
import { scratchFolder } from '../server/entry/cli/run';
import { GOOD_AIR, type TestFarm } from '../support/api';
import { addHouse, MINUTE, SECOND } from '../support/house';
import { findInitdb, startCluster } from '../support/postgres';
import { newBrowserKeys } from '../support/push-service';
import { addMember } from '../support/team';
import { startTestServer, type TestServer } from '../support/test-server';
import { contentOf, FORMATS_DIR, type FormatNotes } from './stored-format';

const FARM_PATHS = `/auth/verify /farm /farms /devices /dashboard/summary /readings?sortOrder=asc
  /sensor-alerts /flocks /access-tokens /displays /webhooks /team /team/changes
  /notifications/settings /notifications/vapid-key`.split(/\s+/);
const DEVICE_PATHS = ['settings', 'connection', 'commands'];
const ADMIN_PATHS = ['/auth/users', '/auth/pending-users', '/admin/registered-devices'];

async function addFactoryKey(server: TestServer) {
  const { id, device_serial } = await server.addSerial();
  const made = await (await server.admin()).post(`/admin/registered-devices/${id}/key`);
  return { serial: device_serial as string, key: made.device_key as string };
}

/** A paused house, a silent one, a deleted one, and one that lives on its factory key. */
async function addOtherHouses(server: TestServer, farm: TestFarm) {
  const kept = await addFactoryKey(server);
  const replaced = [await addFactoryKey(server), await addFactoryKey(server)] as const;
  await farm.post('/devices', { device_id: 'factory', device_serial: kept.serial, name: 'New' });
  const paused = await farm.addDevice({ name: 'Paused', device_serial: replaced[0].serial });
  const deleted = await farm.addDevice({ name: 'Deleted', device_serial: replaced[1].serial });
  const silent = await farm.addDevice({ name: 'Silent', settings: { offlineAfterSeconds: 60 } });
  for (const device of [paused, deleted, silent]) await device.send();
  await farm.put(`${paused.path}/mode`, { mode: 'paused', minutes: 60 });
  await farm.delete(deleted.path);
  return { paused, factoryKey: kept.key, replacedKeys: [...replaced] };
}

/** Puts something in every table, through the routes. No name resolves, so nothing is sent. */
async function useEverything(server: TestServer): Promise<Omit<FormatNotes, 'answers'>> {
  const { farm, device, report } = await addHouse(server, {
    name: 'عنبر ١',
    settings: { co2High: 3000 },
  });
  const admin = await server.admin();
  await admin.put('/admin/own-sensors', { for_everyone: true });
  await admin.post('/admin/mqtt/bindings', { device_serial: device.serial, topic: 'barn' });
  await admin.post(`/auth/users/${farm.user.id}/reset-link`);
  await server.register();
  await server.anonymous.call('POST', '/auth/login', {
    body: { username: 'x', password: 'wrong' },
  });
  await server.anonymous.post('/pairings', { origin: 'http://farm.example' });

  await farm.put('/farm', { name: 'مزرعة النيل', timezone: 'Africa/Cairo' });
  await farm.post('/lorawan/key');
  await farm.post('/displays', { name: 'Office', settings: { sound: true } });
  await farm.post('/webhooks', { url: 'https://hook.invalid/' });
  await farm.put('/notifications/settings', { language: 'ar' });
  const subscription = { endpoint: 'https://push.invalid/1', keys: newBrowserKeys().keys };
  await farm.post('/notifications/subscribe', { subscription, userAgent: 'Test' });
  await farm.post('/team/invitations', { role: 'worker' });
  const member = await addMember(server, farm, 'manager', { ends_on: '2027-01-01' });
  await farm.put('/team/escalation', { people: [farm.user.id, member.id], minutes: 10 });
  await farm.post('/flocks', { devices: [device.id], placed_on: '2026-05-01', preset: 'ross' });
  await farm.put(`${device.path}/connection`, { eui: '24E124136B502217', offsets: { co2: -50 } });
  const { paused, ...keys } = await addOtherHouses(server, farm);

  await device.sendHistory([
    { ...GOOD_AIR, timestamp: server.clock.iso(-MINUTE), temperature: -127 },
  ]);
  for (const ammonia of [40, 5, 5, 5, 5]) {
    await report({ temperature: 21, ammonia }, 20 * SECOND);
    await paused.send();
    await server.deliver();
  }
  await report({ temperature: 21, ammonia: 35 });
  const [stuffy] = await device.alerts();
  await member.post(`/sensor-alerts/${stuffy.id}/acknowledge`, { note: 'On my way' });
  await farm.put('/sensor-alerts/mark-all-read');
  const tokens = {
    owner: farm.token,
    admin: admin.token,
    display: (await farm.addToken()).token,
    embed: (await farm.addToken({ kind: 'embed', devices: [device.id], expires_in: 3600 })).token,
  };

  // What follows is only in the journal, as a power cut leaves it.
  await server.restart();
  await report({ temperature: 38.25, ammonia: 35 });
  await server.deliver();
  await farm.post(`${device.path}/restart`);
  const now = server.clock.now();
  return { now, username: farm.username, tokens, deviceKey: device.key, ...keys };
}

async function askEverything(server: TestServer, tokens: FormatNotes['tokens']) {
  const owner = server.as(tokens.owner ?? '');
  const { devices } = await owner.get('/devices');
  const { alerts } = await owner.get('/sensor-alerts');
  const paths: Record<string, string[]> = {
    display: ['/dashboard/summary'],
    embed: ['/dashboard/summary'],
    admin: ADMIN_PATHS,
    owner: [...FARM_PATHS],
  };
  for (const { id } of devices) {
    paths.owner?.push(...DEVICE_PATHS.map((path) => `/devices/${id}/${path}`));
  }
  for (const { id } of alerts) paths.owner?.push(`/sensor-alerts/${id}/timeline`);

  const answers: FormatNotes['answers'] = {};
  for (const [holder, asked] of Object.entries(paths)) {
    const own: Record<string, unknown> = {};
    for (const path of asked) own[path] = await server.as(tokens[holder] ?? '').get(path);
    answers[holder] = own;
  }
  return answers;
}

async function dumpOf(backup: string) {
  const initdb = realpathSync(findInitdb() ?? 'initdb');
  const cluster = await startCluster(initdb);
  onTestFinished(() => cluster.stop());
  const databaseUrl = await cluster.addDatabase();
  await restore({ dataDir: scratchFolder(), databaseUrl }, backup);
  const options = ['--format=plain', '--inserts', '--no-owner', '--no-privileges', databaseUrl];
  return execFileSync(join(dirname(initdb), 'pg_dump'), options);
}

it(`stores the format of ${version}`, async () => {
  const server = await startTestServer({ frozenAt: Date.parse('2026-06-10T12:00:00Z') });
  onTestFinished(() => server.close());
  const notes = await useEverything(server);
  const backup = join(scratchFolder(), 'backup');
  await backUp(server, backup);
  const folder = readdirSync(server.dataDir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.startsWith('farm-climate.'))
    .map(({ name }) => [name, readFileSync(join(server.dataDir, name))]);
  await server.restart();
  const answers = await askEverything(server, notes.tokens);

  const empty = Object.entries(contentOf(backup)).filter(([, rows]) => rows.length === 0);
  expect(empty, 'tables that useEverything must fill').toEqual([]);
  const store = (ending: string, content: Uint8Array) =>
    writeFileSync(join(FORMATS_DIR, `${version}.${ending}`), content);
  store('db.gz', gzipSync(readFileSync(backup), { level: 9 }));
  store('folder.zip', zipSync(Object.fromEntries(folder), { level: 9 }));
  store('sql.gz', gzipSync(await dumpOf(backup), { level: 9 }));
  store('json.gz', gzipSync(JSON.stringify({ ...notes, answers }), { level: 9 }));
});
