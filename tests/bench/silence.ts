/* The watchdog's worst case: a whole fleet falls silent in the same moment. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { SQLITE_FILE } from '../../src/server/platform/db/data-folder';
import { createCaller, GOOD_AIR } from '../support/api';
import { type Figure, type Run, rounded, timed } from './support/figures';
import { reportOnce, startFleet } from './support/fleet';

const WINDOW_MS = 60_000;

export async function measure(run: Run): Promise<Figure[]> {
  const { ours, keys } = await startFleet(run);
  const [probeKey, ...silent] = keys;
  const probe = createCaller(ours.url, probeKey);
  const database = new Sqlite(join(ours.folder, SQLITE_FILE), { readonly: true });
  run.defer(() => database.close());
  const raised = database
    .prepare("select count(*) from alarms where kind = 'device_offline'")
    .pluck();

  // A window runs from a device's first call at the earliest, so the second is the one that counts.
  await reportOnce(ours.url, silent, Date.now());
  const dueAt = Date.now() + WINDOW_MS;
  await reportOnce(ours.url, silent, dueAt - WINDOW_MS);
  await sleep(dueAt - Date.now());
  let slowestMs = 0;
  while (Number(raised.get()) < silent.length) {
    if (Date.now() > dueAt + 2 * WINDOW_MS) throw new Error(`Only ${raised.get()} alarms came.`);
    slowestMs = Math.max(slowestMs, await timed(() => probe.post('/ingest', GOOD_AIR)));
    await sleep(20);
  }
  const seconds = rounded((Date.now() - dueAt) / 1000);
  const restartMs = await timed(ours.server.restart);
  return [
    {
      work: `${rounded(silent.length)} devices fall silent at once`,
      measured: `All alarms in ${seconds} s; a reading meanwhile waits at most ${rounded(slowestMs)} ms`,
    },
    { work: 'A restart with that fleet', measured: `${rounded(restartMs / 1000)} s` },
  ];
}
