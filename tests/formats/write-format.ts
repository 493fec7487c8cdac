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
import { findInitdb, startCluster } from '../support/postgres';
import { startReachableFarm } from '../support/reach';
import type { TestServer } from '../support/test-server';
import { contentOf, FORMATS_DIR, type FormatNotes } from './stored-format';
import { useEverything } from './use-everything';

const FARM_PATHS = `/auth/verify /farm /farms /devices /dashboard/summary /readings?sortOrder=asc
  /sensor-alerts /flocks /access-tokens /displays /webhooks /team /team/changes
  /notifications/settings /notifications/vapid-key`.split(/\s+/);
const GROWER_PATHS = ['/houses', '/readings?limit=200', '/notifications/contacts', '/team'];
const DEVICE_PATHS = ['settings', 'connection', 'commands'];
const ADMIN_PATHS = ['/auth/users', '/auth/pending-users', '/admin/registered-devices'];

async function askEverything(server: TestServer, tokens: FormatNotes['tokens']) {
  const owner = server.as(tokens.owner ?? '');
  const { devices } = await owner.get('/devices');
  const { alerts } = await owner.get('/sensor-alerts');
  const paths: Record<string, string[]> = {
    display: ['/dashboard/summary'],
    embed: ['/dashboard/summary'],
    admin: ADMIN_PATHS,
    grower: GROWER_PATHS,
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
  const frozenAt = Date.parse('2026-06-10T12:00:00Z');
  const grower = await startReachableFarm({ frozenAt, mqttPort: 0 });
  const { server } = grower;
  const notes = await useEverything(grower);
  const backup = join(scratchFolder(), 'backup');
  await backUp(server, backup);
  const folder = readdirSync(server.dataDir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.startsWith('farm-climate.'))
    .map(({ name }) => [name, readFileSync(join(server.dataDir, name))]);
  await server.restart();
  const answers = await askEverything(server, notes.tokens);

  const empty = Object.entries(contentOf(backup)).filter(([, rows]) => rows.length === 0);
  expect(
    empty.map(([table]) => table),
    'tables that useEverything must fill',
  ).toEqual([]);
  const store = (ending: string, content: Uint8Array) =>
    writeFileSync(join(FORMATS_DIR, `${version}.${ending}`), content);
  store('db.gz', gzipSync(readFileSync(backup), { level: 9 }));
  store('folder.zip', zipSync(Object.fromEntries(folder), { level: 9 }));
  store('sql.gz', gzipSync(await dumpOf(backup), { level: 9 }));
  store('json.gz', gzipSync(JSON.stringify({ ...notes, answers }), { level: 9 }));
});
