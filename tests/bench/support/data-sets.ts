/*
 * Loading is the costly part, so each store's loaded folder is kept in a cache, and every benchmark
 * works on a copy. The cache is made anew when its history no longer ends near the present.
 */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAX_READINGS_PER_CALL } from '../../../src/domain/api/ingest';
import { bucketStart } from '../../../src/domain/time/buckets';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../src/domain/time/durations';
import { STEP_MS, samplesOf } from './air';
import { onConnections } from './connection';
import { type Run, scaled } from './figures';
import { remembered, startOurs } from './ours';
import { findPeers } from './peers';
import type { Store } from './store';

const CACHE = process.env.FARM_BENCH_CACHE ?? join(homedir(), '.cache/farm-climate-bench');
const KEPT_FOR_MS = 6 * HOUR_MS;
const LOADERS = 2;

export interface History {
  houses: number;
  from: number;
  to: number;
  readings: number;
}

export async function historyOf(run: Run, days = 30): Promise<History> {
  const stamp = join(CACHE, 'end.json');
  if (existsSync(stamp) && Date.now() - Number(await readFile(stamp, 'utf8')) > KEPT_FOR_MS) {
    await rm(stamp);
    await rm(join(CACHE, 'sets'), { recursive: true, force: true });
  }
  await mkdir(join(CACHE, 'sets'), { recursive: true });
  const to = await remembered(stamp, async () => bucketStart(Date.now() - MINUTE_MS, HOUR_MS));
  const houses = scaled(100, run, 2);
  return { houses, from: to - days * DAY_MS, to, readings: (houses * days * DAY_MS) / STEP_MS };
}

export async function temporaryFolder(run: Run) {
  const folder = await mkdtemp(join(tmpdir(), 'farm-bench-'));
  run.defer(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** A copy of the cached folder, which `fill` makes if it is missing. */
export async function copyOfCached(run: Run, name: string, fill: (folder: string) => unknown) {
  const kept = join(CACHE, 'sets', name);
  if (!existsSync(kept)) {
    console.error(`Loading ${name} into ${CACHE}`);
    const draft = await mkdtemp(`${kept}-draft-`);
    await fill(draft);
    await rename(draft, kept);
  }
  const copy = await temporaryFolder(run);
  // Node's own copy would fill the holes in InfluxDB's files, and count them against it.
  execFileSync('cp', ['-R', `${kept}/.`, copy]);
  execFileSync('sync');
  return copy;
}

/** Oldest first and house after house, as the readings would have come. */
export async function load(store: Store, { houses, from, to }: History) {
  for (let start = from; start < to; start += MAX_READINGS_PER_CALL * STEP_MS) {
    const count = Math.min(MAX_READINGS_PER_CALL, (to - start) / STEP_MS);
    await onConnections(store.url, LOADERS, async (connection, first) => {
      for (let house = first; house < houses; house += LOADERS) {
        const call = store.write(house, samplesOf(house, start, count));
        // As history, which leaves our devices waiting rather than offline.
        await connection.call({
          ...call,
          path: call.path.replace('ingest', 'devices/self/history'),
        });
      }
    });
  }
  await store.settle();
}

export async function started<Started extends Pick<Store, 'stop'>>(
  run: Run,
  starting: Promise<Started>,
) {
  const store = await starting;
  run.defer(store.stop);
  return store;
}

function loadedFolder(
  run: Run,
  name: string,
  history: History,
  start: (at: string) => Promise<Store>,
) {
  return copyOfCached(run, `${name}-${history.houses}-${history.readings}`, async (folder) => {
    const store = await started(run, start(folder));
    await load(store, history);
    await store.stop();
  });
}

export const ourFolder = (run: Run, history: History) =>
  loadedFolder(run, 'ours', history, (folder) => startOurs(folder, history.houses));

export async function oursWith(run: Run, history: History) {
  return started(run, startOurs(await ourFolder(run, history), history.houses));
}

export async function peersWith(run: Run, history: History) {
  const peers: Store[] = [];
  for (const { name, start } of findPeers()) {
    peers.push(await started(run, start(await loadedFolder(run, name, history, start))));
  }
  return peers;
}
