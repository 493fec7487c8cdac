import fc from 'fast-check';
import { expect, it } from 'vitest';
import { GOOD_AIR, type Json, type TestFarm } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { withDatabase } from '../../../support/database';
import { DAY, HOUR, MINUTE } from '../../../support/house';
import { IS_SWEEP } from '../../../support/sweep';

/** Two days before the suite's clock. Times gather round the ends of days and of quarters. */
const START = Date.parse('2026-06-08T12:00:00Z');
const iso = (at: number) => new Date(at).toISOString();

const instant = fc
  .tuple(fc.nat(15), fc.nat(2), fc.constantFrom(-1, 0, 1, 29_999, 7 * MINUTE))
  .map(([hours, quarter, offset]) => START + hours * 3 * HOUR + quarter * 15 * MINUTE + offset);
const between = (min: number, max: number) =>
  fc.oneof(
    fc.integer({ min: min * 10, max: max * 10 }).map((tenths) => tenths / 10),
    fc.double({ min, max, noNaN: true }),
    fc.double(),
  );
const probe = fc.record({ temperature: between(15, 36) });
const reading = fc.record(
  {
    timestamp: instant,
    temperature: between(15, 36),
    humidity: between(30, 80),
    co2: between(400, 1300),
    water: between(0, 1e11),
    sensors: fc.record({ north: probe, south: probe }, { requiredKeys: [] }),
  },
  { requiredKeys: ['timestamp', 'humidity'] },
);
const plainReading = reading.map(({ water: _, sensors: __, ...rest }) => rest);

const FILTERS = [
  '',
  'status=optimal',
  'status=warning',
  'status=critical',
  'holds=failed',
  'holds=absent',
  'sensorType=co2',
  'search=5.1',
  'search=24°C',
];
const SORTS = ['timestamp', 'device_id', 'temperature', 'co2'];

function pathsOf(houses: Json[], flock: string, seed: number) {
  const range = fc
    .tuple(instant, instant)
    .map((ends) => `startDate=${iso(Math.min(...ends))}&endDate=${iso(Math.max(...ends))}`);
  const table = fc
    .tuple(
      fc.oneof(fc.constant(''), range),
      fc.constantFrom(...FILTERS),
      fc.constantFrom(...SORTS),
      fc.constantFrom('asc', 'desc'),
    )
    .map(([when, filter, by, order]) => `${when}&${filter}&sortBy=${by}&sortOrder=${order}`);
  const chart = fc
    .tuple(fc.oneof(fc.constant(''), range), fc.constantFrom('30s', 'hour'))
    .map(([when, interval]) => `${when}&interval=${interval}`);
  const path = fc.oneof(
    fc
      .tuple(table, fc.nat(3))
      .map(([query, page]) => `/readings?${query}&limit=9&page=${page + 1}`),
    table.map((query) => `/readings/export.csv?${query}`),
    chart.map((query) => `/readings/series?${query}`),
    chart.map((query) => `/houses/${houses[0].id}/series?${query}`),
    range.map((query) => `/stats?${query}`),
  );
  return [
    ...fc.sample(path, { seed, numRuns: 30 }),
    '/readings?limit=10000',
    '/readings/export.csv?by=sensor',
    '/readings/latest',
    '/devices/health',
    `/flocks/${flock}/report`,
  ];
}

async function readAll(farm: TestFarm, paths: string[]) {
  const answers: Record<string, unknown> = {};
  for (const path of paths) {
    const { status, body, headers } = await farm.call('GET', path);
    expect(status, path).toBe(200);
    answers[path] = { body, total: headers.get('x-total-count') };
  }
  return answers;
}

/** Ids differ between farms, so each is replaced by its place in the order in which they appear. */
function withoutIds(answers: object) {
  const ids: string[] = [];
  const text = JSON.stringify(Object.values(answers));
  return JSON.parse(
    text.replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, (id) =>
      String(ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1),
    ),
  );
}

describeServer('packed history', (server) => {
  const countRows = () =>
    withDatabase(
      server,
      async (db) => (await db.selectFrom('readings').select('at').execute()).length,
    );

  /** `betweenCalls` runs after each call, so that the next are late readings, repeats and fillings-in. */
  async function fillFarm(seed: number, betweenCalls: () => Promise<unknown>) {
    const farm = await server.addFarm();
    const devices = [];
    for (const name of ['a', 'b']) devices.push(await farm.addDevice({ device_id: name, name }));
    await farm.put(`${devices[1].path}/connection`, { offsets: { humidity: 1.5 } });
    const { houses } = await farm.get('/houses');
    const flock = await farm.post('/flocks', {
      preset: 'ross',
      placed_on: '2026-06-08',
      devices: ['a', 'b'],
    });
    const receipts = [];
    for (const [place, each] of [reading, plainReading].entries()) {
      // Too few for the packer to take by itself.
      const calls = fc.sample(fc.array(each, { minLength: 14, maxLength: 14 }), {
        seed,
        numRuns: 4,
      });
      for (const call of calls) {
        receipts.push(await devices[place].send(call));
        await betweenCalls();
      }
    }
    return { farm, receipts, paths: pathsOf(houses, flock.id, seed) };
  }

  it.each(IS_SWEEP ? Array.from({ length: 100 }, (_, seed) => seed) : [1, 2])(
    'gives every answer that rows give, whenever it was packed (seed %i)',
    async (seed) => {
      const packedOften = await fillFarm(seed, server.pack);
      expect(await countRows()).toBe(0);
      const { farm, paths, receipts } = await fillFarm(seed, async () => {});
      expect(await countRows()).toBeGreaterThan(40);
      const fromRows = await readAll(farm, paths);

      await server.pack();
      expect(await countRows()).toBe(0);
      expect(await readAll(farm, paths)).toEqual(fromRows);
      expect(packedOften.receipts).toEqual(receipts);
      expect(withoutIds(await readAll(packedOften.farm, packedOften.paths))).toEqual(
        withoutIds(fromRows),
      );
    },
  );

  it.each([
    ['plain', plainReading, {}],
    [
      'with probes',
      reading,
      { water: 1, sensors: { north: { temperature: 24 }, south: { temperature: 24 } } },
    ],
  ])('is the same from one long batch as from short ones: %s', async (_, each, more) => {
    const troubles = fc.constantFrom(
      {},
      { temperature: 0, co2: null },
      { temperature: 0, co2: undefined },
      { temperature: -12, humidity: 104 },
      { temperature: 85, ammonia: 0 },
    );
    const sent = fc.sample(fc.tuple(each, troubles), { seed: 3, numRuns: 600 });
    const readings = sent.map(([values, trouble], step) => ({
      ...values,
      ...trouble,
      ...(step > 100 && step < 400 && { humidity: 51.3 }),
      timestamp: START - 4 * DAY + step * 11 * MINUTE,
    }));
    async function answersAfter(size: number) {
      const farm = await server.addFarm();
      const device = await farm.addDevice({ device_id: 'a', name: 'a' });
      await farm.put(`${device.path}/connection`, { offsets: { humidity: 1.5 } });
      // The sensors are then the same, whichever reading ends a batch.
      await device.send({ ...GOOD_AIR, ...more, timestamp: START - 5 * DAY });
      for (let from = 0; from < readings.length; from += size) {
        expect((await device.send(readings.slice(from, from + size))).accepted).toBe(size);
      }
      const paths = ['/readings?limit=10000', '/readings/latest', '/devices/health', '/stats'];
      return withoutIds(await readAll(farm, paths));
    }
    const long = await answersAfter(300);
    expect(JSON.stringify(long)).toContain('SUSPICIOUS');
    expect(long).toEqual(await answersAfter(100));
  });

  it('finds any page of any order, however deep and however many values are equal', async () => {
    const farm = await server.addFarm();
    const rows: { id: string; at: number; co2?: number }[] = [];
    for (const id of ['a', 'b']) {
      const device = await farm.addDevice({ device_id: id });
      // So close together that a day is several blocks.
      for (const call of [0, 2, 1]) {
        const own = Array.from({ length: 5000 }, (_, step) => ({
          id,
          at: START - DAY + (call * 5000 + step) * 3000,
          co2: step % 20 === 0 ? undefined : step % 7 === 0 ? 500 + (step % 400) : 700,
        }));
        await device.sendHistory(own.map(({ at, co2 }) => ({ timestamp: at, co2, humidity: 50 })));
        rows.push(...own);
      }
    }
    type Row = (typeof rows)[number];
    const ties = (a: Row, b: Row) => b.at - a.at || a.id.localeCompare(b.id);
    const orders: Record<string, (a: Row, b: Row) => number> = {
      'timestamp&sortOrder=asc': (a, b) => a.at - b.at,
      'device_id&sortOrder=desc': (a, b) => b.id.localeCompare(a.id),
      'co2&sortOrder=asc': (a, b) => (a.co2 ?? 1e9) - (b.co2 ?? 1e9),
      'co2&sortOrder=desc': (a, b) => (b.co2 ?? -1e9) - (a.co2 ?? -1e9),
    };
    for (const [query, order] of Object.entries(orders)) {
      const sorted = rows.toSorted((a, b) => order(a, b) || ties(a, b));
      for (const page of [1, 1450, 1600, 2851, 3000]) {
        const found = await farm.get(`/readings?sortBy=${query}&limit=10&page=${page}`);
        expect(found.map((row: Json) => `${row.device_id} ${row.timestamp}`)).toEqual(
          sorted.slice(page * 10 - 10, page * 10).map(({ id, at }) => `${id} ${iso(at)}`),
        );
      }
    }
  });

  it('is never seen twice or missed by a read that runs while it is packed', async () => {
    const farm = await server.addFarm();
    const device = await farm.addDevice();
    for (let sent = 10; sent <= 150; sent += 10) {
      const times = Array.from({ length: 10 }, (_, step) => START + (sent + step) * 10 * MINUTE);
      await device.sendHistory(times.map((timestamp) => ({ timestamp, co2: 600 })));
      const counts = [0, 1, 2].map(async () => (await farm.get('/stats')).total_readings);
      await counts[0].then(server.pack);
      expect(await Promise.all(counts)).toEqual([sent, sent, sent]);
    }
  });
});
