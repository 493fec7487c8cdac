import { expect, test } from 'vitest';
import type { Json, TestDevice, TestFarm } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { placedOn } from '../../../support/flocks';
import { addHouse, DAY, HOUR, MINUTE } from '../../../support/house';

type Probes = Record<string, number | null>;

describeServer('The flock report of a house with several probes', (server) => {
  /** A Ross flock on its day 0, whose limits are 27 and 35 °C. The clock stands at its start. */
  async function stock() {
    const { farm, device } = await addHouse(server);
    await farm.put('/farm', { timezone: 'UTC' });
    server.clock.advance(DAY - (server.clock.now() % DAY));
    const [house] = (await farm.get('/houses')).houses;
    const placed_on = placedOn(server.clock.now(), 0);
    const flock = await farm.post('/flocks', { houses: [house.id], preset: 'ross', placed_on });
    const read = async () =>
      (await farm.get(`/flocks/${flock.id}/report?house_id=${house.id}`)).houses[0];
    return { farm, device, house, read, figures: async () => (await read()).total.temperature };
  }

  /** The hour from now. Each value wavers by 0.1, or it would be taken for stuck. */
  function hourOf(probes: Probes, everyMs = 10 * MINUTE) {
    return Array.from({ length: HOUR / everyMs }, (_, step) => ({
      timestamp: server.clock.now() + step * everyMs,
      sensors: Object.fromEntries(
        Object.entries(probes).map(([key, value]) => [
          key,
          { temperature: value && value + (step % 2) / 10 },
        ]),
      ),
    }));
  }

  async function play(device: TestDevice, ...hours: Probes[]) {
    for (const probes of hours) {
      const readings = hourOf(probes);
      server.clock.advance(HOUR);
      await device.send(readings);
    }
  }

  async function setUse(farm: TestFarm, key: string, use: string) {
    const [{ sensors }] = (await farm.get('/houses')).houses;
    await farm.put(`/sensors/${sensors.find((each: Json) => each.key === key).id}`, { use });
  }

  test('counts a hot far end, though the mean is in range', async () => {
    const { farm, device, figures } = await stock();
    await play(
      device,
      { near: 30, far: 32, attic: 45 },
      { near: 30, far: 38, attic: 45 },
      { near: 26, far: 38, attic: 45 },
      { near: 26, far: 32, attic: 45 },
    );
    await setUse(farm, 'attic', 'record');
    expect(await figures()).toMatchObject({
      count: 48,
      min: 26,
      mean: 31.55,
      max: 38.1,
      hours: { in_range: 1, above: 2, below: 2, above_and_below: 1, no_data: 0 },
    });
  });

  test('keeps the hot hours of a probe that was later turned off', async () => {
    const { farm, device, house, figures } = await stock();
    await play(device, { near: 30, far: 38 });
    await setUse(farm, 'far', 'off');
    await play(device, { near: 30, far: 60 });
    expect(await figures()).toMatchObject({ max: 38.1, hours: { above: 1, in_range: 1 } });
    const series = await farm.get(`/houses/${house.id}/series?interval=hour`);
    expect(series.house.map(({ max }: Json) => max)).toEqual([38.1, 30.1]);
  });

  test('weighs a quick device and a slow one alike, and follows each at its own pace', async () => {
    const { farm, device, house, figures } = await stock();
    const slow = await farm.addDevice();
    await farm.put(slow.path, { house_id: house.id });
    const [quick, hot] = [hourOf({ near: 30 }, MINUTE), hourOf({ far: 38 })];
    server.clock.advance(HOUR - 30_000);
    await device.send(quick);
    await slow.send(hot);
    const { hours, ...rest } = await figures();
    expect(rest).toEqual({ count: 66, min: 30, mean: 34.05, max: 38.1 });
    expect(hours.in_range).toBe(0);
    expect(hours.above).toBeCloseTo(59.5 / 60);
  });

  test('is not in range while a probe is failed or silent, unless it was never connected', async () => {
    const { device, figures } = await stock();
    await play(
      device,
      { near: 30, far: 31, spare: null },
      { near: 30, far: null, spare: null },
      { near: 30, spare: null },
      { near: 36, spare: null },
    );
    expect((await figures()).hours).toMatchObject({ in_range: 1, above: 1, no_data: 2, faulty: 1 });
  });

  test.each(['moved', 'removed'])('keeps the part of a house whose device was %s', async (how) => {
    const { farm, device, house, read } = await stock();
    await play(device, { near: 36 });
    if (how === 'removed') await farm.delete(device.path);
    else {
      const other = await farm.post('/houses', { name: 'Other' });
      await farm.put(device.path, { house_id: other.house.id });
      await play(device, { near: 20 });
    }
    expect(await read()).toMatchObject({
      house_id: house.id,
      device_id: device.deviceId,
      total: { temperature: { min: 36, hours: { above: 1, below: 0 } } },
    });
  });
});
