import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expandSeries } from '../../../src/domain/history/compact-series';
import { METRICS } from '../../../src/domain/metrics/metrics';
import { createApi } from '../../support/api';
import { startBuiltServer } from '../../support/built-server';
import { houseId } from './air';
import { type Points, pointKey, type Store } from './store';

/** What is needed to act as a farm's owner and devices, kept beside a cached database. */
export interface FarmKeys {
  username: string;
  keys: string[];
}

type Api = ReturnType<typeof createApi>;

export async function addFarm(api: Api, houses: number) {
  const farm = await api.addFarm();
  const serials = Array.from({ length: houses }, (_, house) => `${farm.username}-${house}`);
  const entries = serials.map((device_serial) => ({ device_serial, device_model: 'FC-4' }));
  await (await api.admin()).post('/admin/registered-devices/bulk', { devices: entries });
  const keys: string[] = [];
  for (const [house, device_serial] of serials.entries()) {
    keys.push((await farm.addDevice({ device_id: houseId(house), device_serial })).key);
  }
  return { farm, username: farm.username, keys };
}

export async function remembered<Value>(file: string, make: () => Promise<Value>): Promise<Value> {
  if (!existsSync(file)) await writeFile(file, JSON.stringify(await make()));
  return JSON.parse(await readFile(file, 'utf8'));
}

function readChart(body: string) {
  const points: Points = new Map();
  const answer = JSON.parse(body);
  for (const row of (answer.lines ? expandSeries(answer) : answer).readings) {
    for (const metric of METRICS.filter((each) => each in row)) {
      const key = (fold: string) =>
        pointKey(row.device_id, Date.parse(row.timestamp), metric, fold);
      points.set(key('mean'), row[metric]);
      points.set(key('min'), row[`${metric}_min`]).set(key('max'), row[`${metric}_max`]);
    }
  }
  return points;
}

/** The built server as it ships, with one farm of so many houses, which a new folder is given. */
export async function startOurs(folder: string, houses: number, env?: Record<string, string>) {
  const server = await startBuiltServer({ dataDir: folder, env });
  const api = createApi(server.url, server.adminPassword);
  const { username, keys } = await remembered<FarmKeys>(join(folder, 'farm.json'), async () => {
    const { username, keys } = await addFarm(api, houses);
    return { username, keys };
  });
  const owner = await api.signIn(username);
  const store: Store = {
    name: 'Farm Climate',
    url: server.url,
    folder,
    get pid() {
      return server.pid() as number;
    },
    write: (house, samples) => ({
      path: '/api/ingest',
      token: keys[house],
      body: JSON.stringify(samples.length === 1 ? samples[0] : samples),
    }),
    chart({ house, metrics, from, to, asOurChart }) {
      const path = house === undefined ? 'readings/series' : `devices/${houseId(house)}/readings`;
      const query = new URLSearchParams({
        interval: 'hour',
        startDate: new Date(asOurChart ? from + 1 : from).toISOString(),
        endDate: new Date(asOurChart ? to - 2 : to - 1).toISOString(),
        ...(asOurChart && { compact: 'true' }),
        ...(metrics.length === 1 && { sensorType: metrics[0] }),
      });
      return { path: `/api/${path}?${query}`, token: owner.token };
    },
    readChart,
    settle: async () => {},
    async countSince(from) {
      return (await owner.get(`/stats?startDate=${new Date(from).toISOString()}`)).total_readings;
    },
    stop: server.stop,
  };
  return Object.assign(store, { server, api, owner, keys });
}

export type Ours = Awaited<ReturnType<typeof startOurs>>;
