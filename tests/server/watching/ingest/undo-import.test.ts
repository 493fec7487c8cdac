import fc from 'fast-check';
import { expect, it } from 'vitest';
import { GOOD_AIR, type Json, type TestDevice, type TestFarm } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, DAY, expectError, HOUR, MINUTE } from '../../../support/house';
import { IS_SWEEP } from '../../../support/sweep';

function importsOf(farm: TestFarm, { path }: TestDevice) {
  const list = async (): Promise<Json[]> => (await farm.get(`${path}/imports`)).imports;
  return {
    list,
    load: (name: string, readings: object[]) =>
      farm.post(`${path}/history?import=${name}&file=${name}.csv`, readings),
    async undo(name: string) {
      const { id } = (await list()).find(({ file }) => file === `${name}.csv`);
      return (await farm.call('DELETE', `/imports/${id}`)).body;
    },
  };
}

/** All that tells of its history, without what only names it. */
async function historyOf(farm: TestFarm, device: TestDevice) {
  const { reading_count, last_reading } = (await farm.get(device.path)).device;
  const answers = {
    reading_count,
    last_reading,
    rows: await device.readings(),
    hours: (await farm.get(`${device.path}/readings?interval=hour`)).readings,
    sensors: (await device.house()).sensors.map(({ key, metric }: Json) => [metric, key]).sort(),
  };
  return JSON.parse(
    JSON.stringify(answers, (key, value) => (/(^|_)(id|name)$/.test(key) ? 0 : value)),
  );
}

describeServer(
  'undoing an import',
  (server) => {
    const at = (ms: number, values: object = GOOD_AIR) => ({
      timestamp: server.clock.iso(ms),
      ...values,
    });

    it('leaves the history of a device that never had it', async () => {
      const degrees = fc.integer({ min: 21, max: 28 });
      const values = fc.record(
        {
          temperature: degrees,
          co2: fc.constantFrom(700, 800, null),
          sensors: fc.record({ north: fc.record({ temperature: degrees }) }),
        },
        { requiredKeys: [] },
      );
      const ago = fc.nat(8).map((step) => -step * 5 * HOUR - MINUTE);
      const batch = fc.array(
        fc.tuple(ago, values).map(([ms, some]) => at(ms, { humidity: 55, ...some })),
        { minLength: 1, maxLength: 6 },
      );
      const farm = await server.addFarm();
      const life = fc.tuple(batch, batch, batch, batch, fc.boolean());
      await fc.assert(
        fc.asyncProperty(life, async ([before, first, second, live, isPacked]) => {
          const [device, twin] = [await farm.addDevice(), await farm.addDevice()];
          const imports = importsOf(farm, device);
          for (const each of [device, twin]) await each.send([at(-45 * HOUR), ...before]);
          await imports.load('wrong', [at(-46 * HOUR), ...first]);
          await imports.load('wrong', second);
          for (const each of [device, twin]) await each.send(live);
          if (isPacked) await server.pack();
          expect(await imports.undo('wrong')).toMatchObject({ kept: 0 });
          expect(await historyOf(farm, device)).toEqual(await historyOf(farm, twin));
          for (const each of [device, twin]) await each.send(at(0));
          expect(await historyOf(farm, device)).toEqual(await historyOf(farm, twin));
        }),
        { seed: 21, numRuns: IS_SWEEP ? 200 : 4 },
      );
    });

    it('makes room for the right values, which were said to differ', async () => {
      const { farm, device } = await addHouse(server);
      const imports = importsOf(farm, device);
      const file = (temperature: number) => [-3, -2].map((n) => at(n * HOUR, { temperature }));
      await imports.load('wrong', file(50));
      expect(await imports.load('again', file(50))).not.toHaveProperty('differing');
      expect(await imports.load('right', file(20))).toMatchObject({ accepted: 0, differing: 2 });
      const [from, to] = file(0).map(({ timestamp }) => timestamp);
      const listed = await imports.list();
      expect(listed).toMatchObject([
        { file: 'wrong.csv', by: farm.username, readings: 2, from, to },
      ]);

      expect(await imports.undo('wrong')).toEqual({ success: true, removed: 2, kept: 0 });
      expectError(await farm.call('DELETE', `/imports/${listed[0].id}`), 404, 'not_found');
      expect(await historyOf(farm, device)).toMatchObject({ last_reading: null, sensors: [] });
      expect((await farm.get('/team/changes')).changes[0].action).toBe('import_undone');
      // A fall of 30 degrees from the wrong file would pass for a failed sensor.
      await device.send(at(-2 * HOUR + MINUTE, { temperature: 20 }));
      await imports.load('right', file(20));
      expect(await device.readings()).toMatchObject(Array(3).fill({ temperature: 20 }));
    });

    it("reaches the house that the device has left, and that house's report", async () => {
      const { farm, device } = await addHouse(server);
      const imports = importsOf(farm, device);
      const placed_on = server.clock.iso(-2 * DAY).slice(0, 10);
      const flock = await farm.post('/flocks', { devices: [device.id], placed_on, preset: 'ross' });
      const highest = async () =>
        (await farm.get(`/flocks/${flock.id}/report`)).houses[0].days[1].temperature.max;
      await imports.load('right', [at(-DAY, { temperature: 30 })]);
      await imports.load('wrong', [at(MINUTE - DAY, { temperature: 41 })]);
      await server.pack();
      expect(await highest()).toBe(41);
      await farm.put(device.path, { house_id: (await farm.addDevice()).houseId });
      await imports.undo('wrong');
      expect(await highest()).toBe(30);
      expect(await imports.list()).toMatchObject([{ file: 'right.csv' }]);
    });

    it('takes pruned quarters that hold nothing else, and counts what must stay', async () => {
      const { farm, device } = await addHouse(server);
      const imports = importsOf(farm, device);
      await device.sendHistory([at(-5 * DAY)]);
      await imports.load('wrong', [at(-7 * DAY), at(MINUTE - 5 * DAY), at(HOUR - 5 * DAY)]);
      await server.restart();
      await expect.poll(device.readings, { timeout: 20_000 }).toEqual([]);
      expect(await imports.undo('wrong')).toMatchObject({ removed: 2, kept: 1 });
      expect((await farm.get('/stats')).total_readings).toBe(2);
    });
  },
  { keepDays: 3 },
);
