import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createApi, type TestFarm } from '../support/api';
import { startBuiltServer } from '../support/built-server';

const DEVICES = 10;
const BATCH = 5000;
const MINUTE = 60_000;

async function addHistory(farm: TestFarm, rows: number) {
  const now = Date.now();
  for (let number = 0; number < DEVICES; number += 1) {
    const device = await farm.addDevice({ device_id: `house-${number}` });
    for (let start = 0; start < rows / DEVICES; start += BATCH) {
      const steps = Array.from({ length: Math.min(BATCH, rows / DEVICES) }, (_, at) => start + at);
      await device.sendHistory(
        steps.map((step) => ({
          timestamp: now - step * MINUTE - number * 1000,
          temperature: Math.round(250 + 60 * Math.sin(step / 200 + number)) / 10,
          humidity: 45 + (step % 200) / 10,
          co2: 500 + (step % 600),
          ammonia: (step % 90) / 10,
        })),
      );
    }
  }
  return farm;
}

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

async function median(runs: number, work: () => Promise<unknown>) {
  const times: number[] = [];
  while (times.length < runs) times.push(await timed(work));
  return times.sort((a, b) => a - b)[Math.floor(runs / 2)];
}

test('the table on a million readings, against ten thousand', async () => {
  const server = await startBuiltServer();
  onTestFinished(server.close);
  const api = createApi(server.url, server.adminPassword);
  const small = await addHistory(await api.addFarm(), 10_000);
  const large = await addHistory(await api.addFarm(), 1_000_000);
  const probe = await (await api.addFarm()).addDevice();
  await server.restart();

  const pages = {};
  const queries = [
    '',
    'page=LAST',
    'page=HALF',
    'search=house-3',
    'status=critical',
    'sortBy=co2',
    'search=24.5',
  ];
  for (const query of queries) {
    const time = (farm: TestFarm, last: number) => {
      const filled = query.replace('LAST', String(last)).replace('HALF', String(last / 2));
      return median(query ? 3 : 21, () => farm.get(`/readings?limit=10&${filled}`));
    };
    pages[query || 'first page'] = {
      smallMs: await time(small, 1000),
      largeMs: await time(large, 100_000),
    };
  }
  console.table(pages);

  const memoryMb = () =>
    Number(execFileSync('ps', ['-o', 'rss=', '-p', String(server.pid())])) >> 10;
  async function download(query: string, { stallMs = 0 } = {}) {
    const seen = { lines: 0, peakMb: memoryMb(), slowestIngestMs: 0 };
    let isDone = false;
    const watching = (async () => {
      for (; !isDone; await sleep(100)) {
        seen.slowestIngestMs = Math.max(seen.slowestIngestMs, await timed(() => probe.send()));
        seen.peakMb = Math.max(seen.peakMb, memoryMb());
      }
    })();
    const ms = await timed(async () => {
      const headers = { authorization: `Bearer ${large.token}` };
      const { body } = await fetch(`${server.url}/api/readings/export.csv?${query}`, { headers });
      await sleep(stallMs);
      for await (const part of body)
        seen.lines += Buffer.from(part).toString().split('\n').length - 1;
    });
    isDone = true;
    await watching;
    return { ms, ...seen };
  }
  const exports = {
    'a tenth': await download('device_id=house-0'),
    all: await download(''),
    'all, to a client that stalls 10 s': await download('', { stallMs: 10_000 }),
    'all, by CO2': await download('sortBy=co2'),
  };
  console.table(exports);
  expect(Object.values(exports).map(({ lines }) => lines - 1)).toEqual([1e5, 1e6, 1e6, 1e6]);
});
