import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { expandSeries } from '../../../../src/domain/history/compact-series';
import type { Json, TestDevice, TestFarm } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, DAY, expectError, HOUR, MINUTE } from '../../../support/house';

const START = Date.parse('2026-05-01T00:00:00Z');
const iso = (at: number) => new Date(at).toISOString();

/** Times and bounds gather on the edges of roll-ups, where a mistake of one would show. */
const instant = fc
  .tuple(fc.integer({ min: 0, max: 48 }), fc.constantFrom(-1, 0, 1, 29_999, 7 * MINUTE))
  .map(([quarter, offset]) => START + quarter * 15 * MINUTE + offset);
const value = fc.option(fc.integer({ min: 400, max: 1000 }));
const reading = fc.record(
  { timestamp: instant, co2: value, ammonia: value },
  { requiredKeys: ['timestamp'] },
);

function figuresOf(rows: Json[], metric: string) {
  const values = rows.flatMap((row) => row[metric] ?? []);
  if (values.length === 0) return { count: 0, min: null, mean: null, max: null };
  const mean = expect.closeTo(values.reduce((a, b) => a + b) / values.length, 5);
  return { count: values.length, min: Math.min(...values), mean, max: Math.max(...values) };
}

function bucketsOf(rows: Json[], widthMs: number) {
  const startOf = (row: Json) => Math.floor(Date.parse(row.timestamp) / widthMs) * widthMs;
  const starts = new Set(rows.filter((row) => row.co2).map(startOf));
  return [...starts].map((start) => {
    const { count, min, mean, max } = figuresOf(
      rows.filter((row) => startOf(row) === start),
      'co2',
    );
    return { timestamp: iso(start), co2: mean, co2_min: min, co2_max: max, co2_count: count };
  });
}

describeServer('totals of readings', (server) => {
  let farm: TestFarm;
  let device: TestDevice;

  beforeAll(async () => {
    ({ farm, device } = await addHouse(server));
    const batches = fc.sample(fc.array(reading, { minLength: 40, maxLength: 60 }), {
      seed: 1,
      numRuns: 8,
    });
    await Promise.all(
      batches.map((batch, index) => (index % 2 ? device.send : device.sendHistory)(batch)),
    );
  });

  it('equal the rows, in any range, after repeats, failures and fillings-in', async () => {
    const all = await device.readings();
    expect(all.length).toBeGreaterThan(100);
    const intervals = fc.constantFrom(['30s', 30], ['minute', 60], ['hour', 3600]);
    const property = fc.asyncProperty(
      instant,
      instant,
      intervals,
      async (a, b, [name, seconds]) => {
        const [from, to] = [iso(Math.min(a, b)), iso(Math.max(a, b))];
        const rows = all.filter(({ timestamp }) => timestamp >= from && timestamp <= to);
        const range = `startDate=${from}&endDate=${to}`;
        expect(await farm.get(`/stats?${range}`)).toMatchObject({
          total_readings: rows.length,
          co2: figuresOf(rows, 'co2'),
          ammonia: figuresOf(rows, 'ammonia'),
        });
        const path = `${device.path}/readings?${range}&interval=${name}&sensorType=co2`;
        expect(await farm.get(path)).toMatchObject({
          bucket_seconds: seconds,
          readings: bucketsOf(rows, seconds * 1000),
        });
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('are the same to a thousandth in the compact form', async () => {
    const path = `/readings/series?interval=minute&startDate=${iso(START)}`;
    const { readings, ...about } = await farm.get(path);
    const rounded = JSON.parse(JSON.stringify(readings), (_, each) =>
      typeof each === 'number' ? Math.round(each * 1000) / 1000 : each,
    );
    expect(rounded.length).toBeGreaterThan(2);
    expect(expandSeries(await farm.get(`${path}&compact=true`))).toEqual({
      readings: rounded,
      ...about,
    });
  });

  it('are of whole hours in the compact form by the hour', async () => {
    const ask = (from: number, to: number, more = '') =>
      farm.get(`/readings/series?interval=hour&startDate=${iso(from)}&endDate=${iso(to)}${more}`);
    const countsOf = ({ readings }: Json) => readings.map((row: Json) => row.co2_count);
    const whole = countsOf(await ask(START, START + 11 * HOUR - 1));
    const ragged = [START + 50 * MINUTE, START + 10 * HOUR + 1] as const;
    expect(countsOf(expandSeries(await ask(...ragged, '&compact=true')))).toEqual(whole);
    expect(countsOf(await ask(...ragged))).not.toEqual(whole);
  });

  it('come in the finest bucket that covers the range in 3,000 rows', async () => {
    const rows = await device.readings();
    const secondsByDays = { 1: 30, 2: 60, 7: 300, 30: 900, 100: 3600, 365: 3 * 3600 };
    for (const [days, seconds] of Object.entries(secondsByDays)) {
      const from = START - HOUR;
      const range = `startDate=${iso(from)}&endDate=${iso(from + Number(days) * DAY)}`;
      expect(await farm.get(`/readings/series?interval=30s&sensorType=co2&${range}`)).toMatchObject(
        {
          bucket_seconds: seconds,
          readings: bucketsOf(rows, seconds * 1000),
        },
      );
    }
  });

  it("take a plain date as the farm's whole day, even one of 23 hours", async () => {
    const london = await server.addFarm({ timezone: 'Europe/London' });
    const [first, next] = [Date.parse('2026-03-29T00:00Z'), Date.parse('2026-03-29T23:00Z')];
    const times = [first - 1, first, next - 1, next];
    await (await london.addDevice()).sendHistory(
      times.map((timestamp) => ({ timestamp, co2: 600 })),
    );
    const day = await london.call('GET', '/readings?startDate=2026-03-29&endDate=2026-03-29');
    expect(day.body).toMatchObject([{ timestamp: iso(next - 1) }, { timestamp: iso(first) }]);
    expect(day.headers.get('x-total-count')).toBe('2');
  });

  it('refuse a range that is backwards or not on the calendar', async () => {
    for (const range of ['startDate=2026-05-02&endDate=2026-05-01', 'endDate=2026-02-30']) {
      expectError(await farm.call('GET', `/stats?${range}`), 400, 'invalid_range', /endDate/);
    }
  });
});
