/* A release's installation with a month of 100 devices is upgraded: once in peace, and once under kills. */
import { deepStrictEqual } from 'node:assert';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { unzipSync } from 'fflate';
import { METRICS } from '../../src/domain/metrics/metrics';
import { HOUR_MS, QUARTER_MS } from '../../src/domain/time/durations';
import { SQLITE_FILE } from '../../src/server/platform/db/data-folder';
import { type FormatNotes, storedFile } from '../formats/stored-format';
import { createApi, GOOD_AIR, type Json } from '../support/api';
import { runCommand, startBuiltServer } from '../support/built-server';
import { STEP_MS, samplesOf } from './support/air';
import { copier } from './support/copy-rows';
import { copyOfCached, type History, historyOf } from './support/data-sets';
import { type Figure, type Run, rounded, scaled, timed } from './support/figures';
import { bytesOnDisk } from './support/store';

const NOTES: FormatNotes = JSON.parse(gunzipSync(storedFile('0.1.0.json.gz')).toString());
const FIRST_DEVICE = 1000;
const MAX_UNWATCHED_SECONDS = 120;

/** Writes the release's own tables, as it would have. */
function fillRelease(folder: string, { houses, from, to }: History) {
  for (const [name, content] of Object.entries(unzipSync(storedFile('0.1.0.folder.zip')))) {
    writeFileSync(join(folder, name), content);
  }
  const database = new Sqlite(join(folder, SQLITE_FILE));
  const copy = copier(database);
  const insert = database.prepare(`insert into readings (device, at, received_at, ${METRICS})
    values (?, @timestamp, @timestamp, ${METRICS.map((metric) => `@${metric}`)})`);
  const folds = METRICS.map((name) => `count(${name}), sum(${name}), min(${name}), max(${name})`);
  database.transaction(() => {
    for (let house = 0; house < houses; house += 1) {
      const [device, id] = [FIRST_DEVICE + house, `copy-${house}`];
      const samples = samplesOf(house, from, (to - from) / STEP_MS);
      copy('catalogue', 'rowid = 1', { id, serial: id, factory_key_hash: null });
      copy('devices', 'number = 1', {
        number: device,
        id,
        device_id: id,
        catalogue_id: id,
        key_hash: null,
        eui: null,
      });
      copy('device_limits', 'device = 1', { device });
      copy('device_states', 'device = 1', {
        device,
        watch: JSON.stringify({
          firstCallAt: null,
          clockOffsetMs: 0,
          backSince: null,
          excusedUntil: null,
          sensors: {},
          paces: {},
          open: {},
          outsideSince: {},
        }),
        due_at: null,
        reading_count: samples.length,
        last_reading_at: samples.at(-1)?.timestamp,
        pruned_before: 0,
      });
      for (const sample of samples) insert.run(device, sample);
      for (const width of [HOUR_MS, QUARTER_MS]) {
        database.exec(`insert into rollups select device, ${width}, at - at % ${width}, count(*), ${folds}
          from readings where device = ${device} group by 3`);
      }
    }
  })();
  database.close();
}

function askFile(folder: string, query: string): Json {
  const database = new Sqlite(join(folder, SQLITE_FILE), { readonly: true });
  const row = database.prepare(query).get();
  database.close();
  return row;
}

async function untilPacked(folder: string) {
  const left = `select sum(loose_rows) as rows from placements where number >= ${FIRST_DEVICE}`;
  while (askFile(folder, left).rows > 0) await sleep(500);
}

export async function measure(run: Run): Promise<Figure[]> {
  const history = await historyOf(run);
  const release = () =>
    copyOfCached(run, `release-${history.readings}`, (draft) => fillRelease(draft, history));
  const dataDir = await release();
  const bytesBefore = bytesOnDisk(dataDir);
  const { count, sum } = askFile(
    dataDir,
    `select count(co2) as count, sum(co2) as sum from readings where device >= ${FIRST_DEVICE}`,
  );

  async function start(folder: string) {
    const server = await startBuiltServer({ dataDir: folder });
    run.defer(server.stop);
    const api = createApi(server.url, server.adminPassword);
    return { server, api, owner: await api.signIn(NOTES.username) };
  }
  async function assertWhole({ owner }: Awaited<ReturnType<typeof start>>) {
    const range = `startDate=${new Date(history.from).toISOString()}&endDate=${new Date(history.to - 1).toISOString()}`;
    const { co2 } = await owner.get(`/stats?${range}`);
    deepStrictEqual([co2.count, co2.mean], [count, Math.round((sum / count) * 1e6) / 1e6]);
  }

  const startedAt = performance.now();
  const seconds = () => (performance.now() - startedAt) / 1000;
  const upgraded = await start(dataDir);
  await upgraded.api.as(NOTES.deviceKey).post('/ingest', { ...GOOD_AIR, co2: 5000 });
  const { alarms } = await upgraded.owner.get('/dashboard/summary');
  if (!alarms.some((alarm: Json) => alarm.alert_type === 'co2_high')) {
    throw new Error('The bad air raised no alarm.');
  }
  const watchedAfter = seconds();
  await untilPacked(dataDir);
  const packedAfter = seconds();
  await assertWhole(upgraded);
  const told = upgraded.server.output().match(/Packing history/g)?.length ?? 0;
  const restartMs = await timed(upgraded.server.restart);
  await upgraded.server.stop();

  // From the first moment, through the backup and the migration, and on into the packing.
  const killed = await release();
  const kills = scaled(12, run, 3);
  for (let kill = 1; kill <= kills; kill += 1) {
    const server = runCommand(['serve', '--port', '0', '--host', '127.0.0.1', '--data', killed]);
    await sleep((1500 * watchedAfter * kill) / kills);
    if (!server.isRunning()) throw new Error(server.output());
    await server.end('SIGKILL');
  }
  const survivor = await start(killed);
  await untilPacked(killed);
  await assertWhole(survivor);

  return [
    {
      work: `Upgrading ${rounded(history.readings)} readings, until an alarm is raised (÷ ${MAX_UNWATCHED_SECONDS} s)`,
      measured: `${rounded(watchedAfter)} s`,
      ratio: watchedAfter / MAX_UNWATCHED_SECONDS,
      atMost: 1,
    },
    {
      work: 'Until they are all packed',
      measured: `${rounded(packedAfter)} s, told in ${told} lines. A restart of ${rounded(restartMs / 1000)} s takes the file from ${rounded(bytesBefore / 1e6)} to ${rounded(bytesOnDisk(dataDir) / 1e6)} MB`,
    },
    { work: `The same under ${kills} kills`, measured: 'Every reading is there once' },
  ];
}
