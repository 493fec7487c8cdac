import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse, expectError } from '../../../support/house';

const DEFAULTS = {
  temperatureHigh: 30,
  temperatureLow: 20,
  humidityHigh: 70,
  humidityLow: 40,
  co2High: 1000,
  ammoniaHigh: 25,
  ammoniaWarning: 10,
  offlineAfterSeconds: null,
  alarmDelaySeconds: 0,
  notFitted: [],
};

describeServer("a device's settings", (server) => {
  it('start as the defaults, and keep what a change does not name', async () => {
    const { farm, device, set } = await addHouse(server);
    const read = async () => (await farm.get(`${device.path}/settings`)).data;
    expect(await read()).toMatchObject(DEFAULTS);

    const changes = [{ temperatureLow: -2.5 }, { offlineAfterSeconds: 5 }, { notFitted: ['co2'] }];
    await Promise.all(changes.map(set));
    expect(await read()).toMatchObject(Object.assign({}, DEFAULTS, ...changes));
    await set({ offlineAfterSeconds: null });
    expect((await read()).offlineAfterSeconds).toBeNull();
  });

  it('refuse a bad value by name, and save nothing of that change', async () => {
    const { farm, device } = await addHouse(server);
    const path = `${device.path}/settings`;
    const refused: [field: string, value: unknown, code: string][] = [
      ['temperatureLow', 30, 'limits_out_of_order'],
      ['ammoniaWarning', 26, 'limits_out_of_order'],
      ['humidityHigh', 101, 'limit_out_of_range'],
      ['co2High', 40_001, 'limit_out_of_range'],
      ['co2High', null, 'invalid_input'],
      ['co2High', '', 'invalid_input'],
      ['offlineAfterSeconds', 4, 'invalid_input'],
      ['offlineAfterSeconds', 7201, 'invalid_input'],
      ['notFitted', ['wind'], 'invalid_input'],
    ];
    for (const [field, value, code] of refused) {
      const body = { humidityLow: 45, [field]: value };
      expectError(await farm.call('PUT', path, { body }), 400, code, new RegExp(field));
    }
    expect((await farm.get(path)).data).toMatchObject(DEFAULTS);
  });

  it("leave the weather's probe and a gas sensor's own warmth out of what is fitted", async () => {
    const { farm, device, sendOnly, set, open } = await addHouse(server);
    const sensors = {
      inside: { temperature: 24 },
      outside: { temperature: 4 },
      scd41: { temperature: 33 },
    };
    const uses = async () => {
      const { house } = await farm.get(`/houses/${device.houseId}`);
      return Object.fromEntries(house.sensors.map(({ key, use }) => [key, use]));
    };
    await sendOnly({ sensors });
    expect((await set({ notFitted: ['temperature'] })).data.notFitted).toEqual(['temperature']);
    await sendOnly({ sensors });
    expect(await uses()).toEqual({ inside: 'off', outside: 'outside', scd41: 'record' });
    await set({ notFitted: [] });
    await sendOnly({ sensors });
    expect(await uses()).toEqual({ inside: 'alarm', outside: 'outside', scd41: 'record' });
    expect(await open()).toEqual([]);
    expect((await device.readings()).map(({ temperature }) => temperature)).toEqual([24, 24, 24]);

    const { house } = await farm.get(`/houses/${device.houseId}`);
    const inside = house.sensors.find(({ key }) => key === 'inside');
    const choose = (use: string) => farm.put(`/sensors/${inside.id}`, { use });
    await choose('record');
    await set({ notFitted: ['temperature'] });
    expect(await uses()).toEqual({ inside: 'off', outside: 'off', scd41: 'off' });
    await sendOnly({ sensors });
    expect((await device.readings()).filter((row) => 'temperature' in row)).toHaveLength(3);
    await set({ notFitted: [] });
    expect(await uses()).toEqual({ inside: 'record', outside: 'outside', scd41: 'record' });
    // Turned off by hand, it ticks the box too.
    for (const use of ['outside', 'off', 'off']) await choose(use);
    expect((await set({ notFitted: [] })).data.notFitted).toEqual([]);
    expect(await uses()).toEqual({ inside: 'outside', outside: 'outside', scd41: 'record' });
  });

  it('leave a past reading with the limits of its time', async () => {
    const { device, report, set } = await addHouse(server);
    await report();
    server.clock.advance(1);
    await set({ temperatureHigh: 24 });
    await report();
    const highs = (await device.readings()).map(({ settings }) => settings.temperatureHigh);
    expect(highs).toEqual([30, 24]);
  });
});
