import fc from 'fast-check';
import { expect, test } from 'vitest';
import { METRICS } from '../../../../src/domain/metrics/metrics';
import { CELL_STATUSES, cellStatus } from '../../../../src/domain/metrics/status';
import { formatValue } from '../../../../src/i18n/numbers';
import { GOOD_AIR } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, expectError, MINUTE } from '../../../support/house';

async function ask(caller, query) {
  const { body, headers } = await caller.call('GET', `/readings?${new URLSearchParams(query)}`);
  return { rows: body, total: Number(headers.get('x-total-count')) };
}

describeServer('filtering the readings', (server) => {
  /** Stores a reading a minute, and gives a function from a query to the indexes that it finds. */
  async function houseWith(values: object[], fields = {}) {
    const { farm, device } = await addHouse(server, { device_id: 'barn', ...fields });
    const start = server.clock.now() - values.length * MINUTE;
    await device.sendHistory(values.map((one, at) => ({ timestamp: start + at * MINUTE, ...one })));
    async function find(query) {
      const { rows, total } = await ask(farm, { sortOrder: 'asc', ...query });
      expect(total).toBe(rows.length);
      return rows.map((row) => (Date.parse(row.timestamp) - start) / MINUTE);
    }
    return { farm, device, find };
  }

  test.each([
    ['temperature', [20, 30], [19.5, 19.9, 30.1, 30.5], [19.49, 30.51]],
    ['humidity', [40, 70], [39, 71], [38.9, 71.1]],
    ['co2', [400, 1000], [1001, 1500], [1501]],
    ['ammonia', [0, 10], [10.1, 25], [25.1]],
  ])('%s is optimal at %j, a warning at %j and critical at %j', async (metric, ...groups) => {
    const values = groups.flat();
    const { find } = await houseWith(values.map((value) => ({ ...GOOD_AIR, [metric]: value })));
    for (const [index, status] of CELL_STATUSES.entries()) {
      expect((await find({ status })).map((at) => values[at])).toEqual(groups[index]);
    }
  });

  test('a row is as bad as its worst value, and never optimal with a failed one', async () => {
    const { find } = await houseWith([
      { ...GOOD_AIR, temperature: 30.2, co2: 3000 },
      { ...GOOD_AIR, co2: -999 },
      { temperature: 25 },
      { ...GOOD_AIR, humidity: null, ammonia: 12 },
    ]);
    expect(await find({ status: 'critical' })).toEqual([0]);
    expect(await find({ status: 'warning' })).toEqual([3]);
    expect(await find({ status: 'optimal' })).toEqual([2]);
    expect(await find({ holds: 'failed' })).toEqual([1, 3]);
    expect(await find({ holds: 'absent' })).toEqual([2]);
    expect(await find({ status: '', search: '', device_id: '' })).toHaveLength(4);
  });

  test('a failed probe among good ones makes its row suspect, and an empty socket does not', async () => {
    const { device, farm } = await addHouse(server);
    for (const end of [24, -999, 25]) {
      server.clock.advance(MINUTE);
      const sent = { inlet: 24, middle: 26, end, spare: -999 };
      await device.send({
        sensors: Object.fromEntries(
          Object.entries(sent).map(([key, temperature]) => [key, { temperature }]),
        ),
      });
    }
    const ends = async (query) =>
      (await ask(farm, { sortOrder: 'asc', ...query })).rows.map(
        ({ sensors }) => sensors.find(({ key }) => key === 'end').value,
      );
    for (const step of [async () => {}, server.pack]) {
      await step();
      expect(await ends({ status: 'optimal' })).toEqual([24, 25]);
      expect(await ends({ holds: 'suspect' })).toEqual([null]);
      expect(await ends({ holds: 'failed' })).toEqual([]);
    }
  });

  test('with limits that keep changing, the filter agrees with the cells', async () => {
    const { farm, device, set } = await addHouse(server);
    const tenths = (min, max) => fc.integer({ min: min * 10, max: max * 10 }).map((n) => n / 10);
    const steps = fc.sample(fc.tuple(tenths(29, 30), fc.array(tenths(28, 32))), {
      seed: 7,
      numRuns: 15,
    });
    for (const [temperatureHigh, values] of steps) {
      await set({ temperatureHigh });
      // The first is at the very instant of the change, and one is on the edge of critical.
      const sent = [temperatureHigh + 0.5, ...values];
      const now = server.clock.now();
      await device.sendHistory(
        sent.map((temperature, at) => ({ timestamp: now + at, temperature })),
      );
      server.clock.advance(sent.length);
    }
    const all = await device.readings();
    for (const status of CELL_STATUSES) {
      const expected = all.filter(
        (row) => cellStatus('temperature', row.temperature, row.settings) === status,
      );
      expect(expected.length).toBeGreaterThan(5);
      expect((await ask(farm, { status, sortOrder: 'asc', limit: 1000 })).rows).toEqual(expected);
    }
  });

  test('a number finds the values that show it, in any digits, and with a unit only its own', async () => {
    const { find } = await houseWith([
      { temperature: 32.5 },
      { humidity: 32.5, temperature: 15 },
      { temperature: -2.5 },
      { co2: 1500 },
      { ammonia: 1.5 },
      { temperature: 24 },
      { temperature: 27.25 },
    ]);
    const found = {
      '32.5': [0, 1],
      '٣٢٫٥': [0, 1],
      '۳۲,۵': [0, 1],
      '32.5 °C': [0],
      '32.5%': [1],
      '2.5': [0, 1, 2],
      '\u2066-2.5 °C\u2069': [2],
      '1,500': [3],
      '1,500 PPM': [3],
      '150': [3],
      '1.5 ppm': [4],
      '24.0': [5],
      '27.3': [6],
      '27.25': [6],
      '27.2': [],
      '%': [],
      _: [],
      "'; --": [],
    };
    for (const [search, rows] of Object.entries(found)) {
      expect(await find({ search }), search).toEqual(rows);
    }
  });

  test('every value is found by the text of its cell', async () => {
    const between = (min, max) => fc.integer({ min, max }).map((n) => n / 1000);
    const air = fc.record({
      temperature: between(15_000, 39_000),
      humidity: between(10_000, 99_000),
      co2: between(400_000, 9_000_000),
      ammonia: between(0, 60_000),
    });
    const ties = { temperature: 24.15, humidity: 55.25, co2: 1000.4, ammonia: 10.004 };
    const values = [
      { ...ties, temperature: -12.345 },
      ties,
      ...fc.sample(air, { seed: 3, numRuns: 8 }),
    ];
    const { find } = await houseWith(values);
    for (const [index, one] of values.entries()) {
      for (const metric of METRICS) {
        const search = formatValue(metric, one[metric], [10, 1000]);
        expect(await find({ search }), search).toContain(index);
      }
    }
  });

  test("text finds a device by its id or name in any case or script, and a token's only", async () => {
    const { farm } = await houseWith([{ temperature: 25 }], { name: 'عنبر الأمهات ٧' });
    const other = await farm.addDevice({ device_id: 'Étable-2', name: 'North' });
    await other.send({ temperature: 27 });
    const ids = async (search, caller = farm) =>
      (await ask(caller, { search })).rows.map((row) => row.device_id);
    expect(await ids('الامهات 7')).toEqual(['barn']);
    expect(await ids('éTABLE')).toEqual(['Étable-2']);
    expect(await ids('Étable-2 North')).toEqual(['Étable-2']);
    expect(await ids('7')).toEqual(['Étable-2', 'barn']);

    const token = await farm.addToken({ devices: [other.id] });
    expect(await ids('7', token)).toEqual(['Étable-2']);
    expect(await ask(token, { search: 'barn' })).toEqual({ rows: [], total: 0 });
    expect((await ask(token, {})).total).toBe(1);
    expect(await token.get('/readings/export.csv')).not.toContain('barn');
    const refused = await token.call('GET', '/readings/export.csv?device_id=barn');
    expectError(refused, 404, 'device_not_found');
  });

  test('an unknown status is refused by name', async () => {
    const { farm } = await addHouse(server);
    expectError(await farm.call('GET', '/readings?status=bad'), 400, 'invalid_input', /status/);
  });

  test('in every order, the pages together are the whole list', async () => {
    const values = [26, null, 24, 26, 25, 24, 26].map((temperature) => ({ temperature }));
    const { farm } = await houseWith(values, { device_id: 'house-10' });
    const second = await farm.addDevice({ device_id: 'house-2' });
    await second.sendHistory(
      [1, 2, 3, 90].map((ago) => ({ timestamp: server.clock.iso(-ago * MINUTE), temperature: 26 })),
    );
    const column = async (sortBy, sortOrder) =>
      (await ask(farm, { sortBy, sortOrder })).rows.map((row) => row[sortBy]);
    expect(await column('temperature', 'asc')).toEqual([24, 24, 25, ...Array(7).fill(26), null]);
    expect((await column('temperature', 'desc')).slice(-2)).toEqual([24, null]);
    expect((await column('device_id', 'asc'))[0]).toBe('house-2');

    for (const sortBy of ['timestamp', 'device_id', 'temperature']) {
      for (const sortOrder of ['asc', 'desc']) {
        const pages = await Promise.all(
          [1, 2, 3, 4, 5].map((page) => ask(farm, { sortBy, sortOrder, page, limit: 3 })),
        );
        expect(pages.map(({ total }) => total)).toEqual([11, 11, 11, 11, 11]);
        const whole = await ask(farm, { sortBy, sortOrder });
        expect(pages.flatMap(({ rows }) => rows)).toEqual(whole.rows);
      }
    }
  });
});
