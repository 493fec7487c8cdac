import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Json } from '../../../support/api';
import { addHouse, DAY } from '../../../support/house';
import { hasSharedData, NO_SHARED_DATA, sharedDataPath } from '../../../support/shared-data';
import { startTestServer, type TestServer } from '../../../support/test-server';

type Row = { at: number; values: Record<string, number> };

const cellsOf = (file: string, separator: string) =>
  readFileSync(sharedDataPath(file), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(separator));

function cleanLog(name: string): Row[] {
  const [[, ...metrics] = [], ...rows] = cellsOf(`clean/${name}.csv`, ',');
  return rows.map(([time = '', ...cells]) => ({
    at: Date.parse(time),
    values: Object.fromEntries(cells.flatMap((cell, i) => (cell ? [[metrics[i], +cell]] : []))),
  }));
}

function dryLog(): Row[] {
  return cellsOf('as-saved/eprodutor-humidity.csv', ';')
    .filter(([, house]) => house === '1284')
    .map((cells) => {
      const [value = '', date = '', time] = cells.slice(7);
      const at = Date.parse(`${date.split('/').reverse().join('-')}T${time}-03:00`);
      return { at, values: { humidity: Number(value.replace(',', '.')) } };
    })
    .sort((a, b) => a.at - b.at);
}

/** The day that ends with the last row that `isEnd` picks. */
function dayOf(rows: Row[], isEnd: (row: Row) => boolean = () => true): Row[] {
  const end = rows.filter(isEnd).at(-1)?.at ?? 0;
  return rows.filter(({ at }) => at > end - DAY && at <= end);
}

const FAULTY_DAYS: [string, () => Row[]][] = [
  ['HUM', () => dayOf(dryLog())],
  ['CO2', () => dayOf(cleanLog('house-1282-gases'), ({ values }) => Number(values.co2) < 350)],
];

describe.skipIf(!hasSharedData)(hasSharedData ? 'health of real barns' : NO_SHARED_DATA, () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer({ frozenAt: Date.parse('2026-06-10T12:00:00Z') });
  });
  afterAll(() => server.close());

  async function healthAfter(rows: Row[], way: 'live' | 'recent history' | 'old history') {
    const { farm, device } = await addHouse(server);
    const shift = way === 'old history' ? 0 : server.clock.now() - (rows.at(-1)?.at ?? 0);
    const readings = rows.map(({ at, values }) => ({ timestamp: at + shift, ...values }));
    await (way === 'live' ? device.send(readings) : device.sendHistory(readings));
    return farm.get(`${device.path}/sensor-health`);
  }

  test.each(FAULTY_DAYS)(
    'a faulty %s sensor is suspicious, live or imported',
    async (sensor, day) => {
      const rows = day();
      const issue = { sensor, status: 'SUSPICIOUS' };
      const live = await healthAfter(rows, 'live');
      expect(live.issues).toMatchObject([{ ...issue, severity: 'warning', current: true }]);
      expect(live.latest_health_score).toBeLessThan(75);
      for (const way of ['recent history', 'old history'] as const) {
        const imported = await healthAfter(rows, way);
        expect(imported).toMatchObject({ health_status: 'unknown', issues: [issue] });
      }
    },
  );

  test('a sound logger is excellent, until its real outage of 4 h 17 min', async () => {
    const rows = cleanLog('house-30-days');
    const until = (time: string) => dayOf(rows, ({ at }) => at < Date.parse(time));
    const sound: Json = await healthAfter(until('2023-08-25T12:00:00-03:00'), 'live');
    expect(sound).toMatchObject({ health_status: 'excellent', issues: [] });
    const broken = await healthAfter(until('2023-09-02T12:00:00-03:00'), 'live');
    expect(Math.abs(broken.received_percent - 100 * (1 - 257 / 1440))).toBeLessThan(3);
    expect(broken.health_status).toBe('good');
  });
});
