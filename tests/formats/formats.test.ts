import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { unzipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { version } from '../../package.json';
import { backUp } from '../../src/server/outputs/backups/backup';
import { restore } from '../../src/server/outputs/backups/restore';
import { SQLITE_FILE } from '../../src/server/platform/db/data-folder';
import {
  closeStorage,
  openStorage,
  type StorageOptions,
} from '../../src/server/platform/db/open-storage';
import { scratchFolder } from '../server/entry/cli/run';
import { GOOD_AIR, type Json } from '../support/api';
import { describeEachDatabase } from '../support/both-databases';
import { closedAfterTest } from '../support/listeners';
import { askPostgres } from '../support/postgres';
import { startTelegram } from '../support/telegram';
import { startTestServer } from '../support/test-server';
import { startTwilio } from '../support/twilio';
import { contentOf, FORMATS_DIR, type FormatNotes, type Row, storedFile } from './stored-format';

/** Each `table.column` whose values a migration rewrites on purpose. A test of its own shows how. */
const REWRITTEN_COLUMNS: string[] = ['catalogue.factory_key_hash'];

/** Fields of an answer that are not stored data, or that a later release works out differently. */
const CHANGED_FIELDS = ['version', 'mark', 'mqtt_port', 'has_factory_key'];

const releases = readdirSync(FORMATS_DIR).flatMap((name) => /^(.+)\.db\.gz$/.exec(name)?.[1] ?? []);

function unpackBackup(release: string) {
  const file = join(scratchFolder(), 'backup');
  writeFileSync(file, gunzipSync(storedFile(`${release}.db.gz`)));
  return file;
}

/** The data folder on SQLite, and the dump on PostgreSQL. */
async function unpackInstallation(release: string, { dataDir, databaseUrl }: StorageOptions) {
  if (databaseUrl) {
    const dump = gunzipSync(storedFile(`${release}.sql.gz`)).toString();
    // Lines for psql itself, and a setting that older servers lack.
    await askPostgres(databaseUrl, dump.replace(/^(\\|SET transaction_timeout).*$/gm, ''));
    return;
  }
  for (const [name, content] of Object.entries(unzipSync(storedFile(`${release}.folder.zip`)))) {
    writeFileSync(join(dataDir, name), content);
  }
}

/** Every released row is there, in those of its columns that still exist. */
async function expectRows(release: string, storage: StorageOptions) {
  await closeStorage(await openStorage(storage));
  const copy = join(scratchFolder(), 'copy');
  await backUp(storage, copy);
  const now = contentOf(copy);
  for (const [table, released] of Object.entries(contentOf(unpackBackup(release)))) {
    const rows = now[table];
    if (!rows) continue;
    const columns = Object.keys(released[0] ?? {}).filter(
      (name) => name in (rows[0] ?? {}) && !REWRITTEN_COLUMNS.includes(`${table}.${name}`),
    );
    const cut = (row: Row) => Object.fromEntries(columns.map((name) => [name, row[name]]));
    expect(rows.length, table).toBeGreaterThanOrEqual(released.length);
    expect(rows.map(cut), table).toEqual(expect.arrayContaining(released.map(cut)));
  }
}

/** Open alarms are compared whatever their order. */
function comparable(answer: Json): Json {
  return JSON.parse(JSON.stringify(answer), (field, value) => {
    if (CHANGED_FIELDS.includes(field)) return undefined;
    const isAlarmList = field === 'alarms' && Array.isArray(value);
    return isAlarmList ? value.sort((a, b) => a.id.localeCompare(b.id)) : value;
  });
}

/** The API gives what the release gave, and may add fields. */
async function expectAnswers(release: string, storage: StorageOptions) {
  const notes: FormatNotes = JSON.parse(gunzipSync(storedFile(`${release}.json.gz`)).toString());
  // What was stored holds their accounts, and must not reach the real ones.
  const telegramApiUrl = closedAfterTest(await startTelegram()).url;
  const twilioApiUrl = closedAfterTest(await startTwilio()).url;
  const options = { ...storage, frozenAt: notes.now, telegramApiUrl, twilioApiUrl };
  const server = closedAfterTest(await startTestServer(options));
  for (const [holder, answers] of Object.entries(notes.answers)) {
    for (const [path, stored] of Object.entries(answers)) {
      const answer = await server.as(notes.tokens[holder] ?? '').get(path);
      expect.soft(comparable(answer), `${holder}: ${path}`).toMatchObject(comparable(stored));
    }
  }

  expect((await server.signIn(notes.username)).user.username).toBe(notes.username);
  const send = (key: string) => server.as(key).call('POST', '/ingest', { body: GOOD_AIR });
  server.clock.advance(1000);
  expect((await send(notes.deviceKey)).body).toMatchObject({
    accepted: 1,
    commands: [{ type: 'restart' }],
  });
  expect((await send(notes.factoryKey)).body).toMatchObject({ accepted: 1 });

  const owner = server.as(notes.tokens.owner ?? '');
  const buyer = await server.addFarm();
  for (const { serial, key } of notes.replacedKeys) {
    const { devices } = await owner.get('/devices');
    const sold = devices.find((device: Json) => device.device_serial === serial);
    if (sold) await owner.delete(`/devices/${sold.id}`);
    await buyer.post('/devices', { device_id: serial, device_serial: serial, name: 'Bought' });
    expect((await send(key)).status, 'a factory key that was replaced').toBe(401);
  }
}

it('has a stored installation of this release', () => {
  expect(releases).toContain(version);
});

describeEachDatabase('what a release stored', (newDatabase) => {
  it.each(releases)('opens whole in place, from %s', async (release) => {
    const storage = { dataDir: scratchFolder(), databaseUrl: await newDatabase() };
    await unpackInstallation(release, storage);
    await expectRows(release, storage);
    await expectAnswers(release, storage);
  });

  it.each(releases)('is restored whole from a backup of %s', async (release) => {
    const storage = { dataDir: scratchFolder(), databaseUrl: await newDatabase() };
    await restore(storage, unpackBackup(release));
    await expectRows(release, storage);
    await expectAnswers(release, storage);
  });
});

/** Today's server on 0.1.0's installation, to which `script` has added. */
async function startReleased(databaseUrl: string | undefined, script: string) {
  const storage = { dataDir: scratchFolder(), databaseUrl };
  await unpackInstallation('0.1.0', storage);
  if (databaseUrl) await askPostgres(databaseUrl, script);
  else new Sqlite(join(storage.dataDir, SQLITE_FILE)).exec(script).close();
  const notes: FormatNotes = JSON.parse(gunzipSync(storedFile('0.1.0.json.gz')).toString());
  const server = await startTestServer({ ...storage, frozenAt: notes.now });
  onTestFinished(() => server.close());
  return { server, notes };
}

describeEachDatabase('flocks that overlapped in 0.1.0', (newDatabase) => {
  /** In the order of entry, with the last day of age that 0.1.0 gave each, or null for no stay. */
  const flocks = [
    { id: 'first', placed: '2025-01-01', ended: null, lastDay: 30 },
    { id: 'chicks', placed: '2025-03-01', ended: null, lastDay: null },
    { id: 'entered-late', placed: '2025-02-01', ended: '2025-04-01', lastDay: 58 },
    { id: 'next', placed: '2025-05-01', ended: null, lastDay: 30 },
    { id: 'last', placed: '2025-06-01', ended: '2025-06-11', lastDay: 9 },
  ];
  const inserts = flocks.map(
    ({ id, placed, ended }, index) => `
      insert into flocks (id, farm_id, preset, placed_on, curve, alarms, ended_at, created_at)
        select '${id}', farm_id, preset, '${placed}', curve, alarms, ${ended && Date.parse(ended)},
          ${Date.parse('2025-07-01') + index} from flocks where number = 1;
      insert into flock_devices (device, flock)
        select device, (select max(number) from flocks) from flock_devices where flock = 1;`,
  );
  const script = `update farms set timezone = 'UTC'; ${inserts.join('')}`;

  it('keep the stays that they had, until one is corrected', async () => {
    const { server, notes } = await startReleased(await newDatabase(), script);
    const owner = server.as(notes.tokens.owner ?? '');
    async function lastDays() {
      const all = await Promise.all(flocks.map(({ id }) => owner.get(`/flocks/${id}`)));
      return all.map((flock) => (flock.ended_at === flock.started_at ? null : flock.day));
    }

    await owner.put('/flocks/chicks', { name: 'Renamed' });
    expect(await lastDays()).toEqual(flocks.map(({ lastDay }) => lastDay));
    await owner.put('/flocks/chicks', { ended_on: '2025-04-10' });
    expect(await lastDays()).toEqual([30, 40, 27, 30, 9]);
  });
});

describeEachDatabase('serials that 0.1.0 had in several spellings', (newDatabase) => {
  const spellings = ['tw-002', 'TW-002', 'TW-٠٠٢'];
  const inserts = spellings.map(
    (
      serial,
      index,
    ) => `insert into catalogue (id, serial, model, manufacturer, is_active, created_at)
      values ('twin-${index}', '${serial}', 'FC-4', 'Farm Climate', 1, ${index});`,
  );

  it('each still work, and are shown to the admin until one is left', async () => {
    const { server } = await startReleased(await newDatabase(), inserts.join(''));
    const admin = await server.admin();
    const twins = () => admin.get('/admin/fleet?twins=true');
    for (const device_serial of spellings) {
      const farm = await server.addFarm();
      const device = await farm.addDevice({ device_serial });
      expect((await farm.get(device.path)).device).toMatchObject({ device_serial });
      expect(await device.send()).toMatchObject({ accepted: 1 });
      await farm.delete(device.path);
    }
    const body = { device_serial: 'Tw-002', device_model: 'FC-4' };
    expect((await admin.call('POST', '/admin/registered-devices', { body })).status).toBe(409);
    expect(await twins()).toMatchObject({
      twins: 1,
      devices: [{ twins: ['TW-002', 'tw-002'] }, { device_serial: 'TW-002' }, { id: 'twin-0' }],
    });

    for (const id of ['twin-0', 'twin-2']) await admin.delete(`/admin/registered-devices/${id}`);
    expect(await twins()).toMatchObject({ twins: 0, devices: [] });
    const { device } = await admin.post('/devices', { ...body, device_id: 'tw', name: 'Twin' });
    expect(device.device_serial).toBe('TW-002');
  });
});

it('keeps the hours and quarters of readings that 0.1.0 had pruned', async () => {
  const dataDir = scratchFolder();
  await unpackInstallation('0.1.0', { dataDir });
  const database = new Sqlite(join(dataDir, SQLITE_FILE));
  const [from, to] = ['2025-03-01T22:00:00.000Z', '2025-03-02T02:59:59.999Z'];
  const { number, device_id } = database
    .prepare('select number, device_id from devices where number = 1')
    .get() as Json;
  const add = database.prepare(`insert into rollups
    (device, width, at, readings, co2_count, co2_sum, co2_min, co2_max,
      temperature_count, temperature_sum, humidity_count, humidity_sum, ammonia_count, ammonia_sum)
    values (${number}, 900000, ?, 2, 2, ?, ?, ?, 0, 0, 0, 0, 0, 0)`);
  const lows = Array.from({ length: 20 }, (_, quarter) => 500 + 10 * quarter);
  for (const [quarter, low] of lows.entries()) {
    add.run(Date.parse(from) + quarter * 900_000, 2 * low + 4, low, low + 4);
  }
  database.exec(`update device_states set pruned_before = ${Date.parse(to) + 1}`).close();

  const notes: FormatNotes = JSON.parse(gunzipSync(storedFile('0.1.0.json.gz')).toString());
  const server = await startTestServer({ dataDir, frozenAt: notes.now });
  onTestFinished(() => server.close());
  const chart = async (interval: string) => {
    const path = `/devices/${device_id}/readings?interval=${interval}&startDate=${from}&endDate=${to}`;
    const { readings } = await server.as(notes.tokens.owner ?? '').get(path);
    return readings.map((row: Json) => [row.co2_count, row.co2_min, row.co2, row.co2_max]);
  };
  expect(await chart('minute')).toEqual(lows.map((low) => [2, low, low + 2, low + 4]));
  expect(await chart('hour')).toEqual(
    lows.filter((_, quarter) => quarter % 4 === 0).map((low) => [8, low, low + 17, low + 34]),
  );
});
