import { expect, it } from 'vitest';
import { outsideOf } from '../../../../src/domain/condition/farm-condition';
import { describeServer } from '../../../support/both-databases';
import { addHouse, DAY, HOUR, MINUTE, PROMPT } from '../../../support/house';

const QUARTER = 15 * MINUTE;

describeServer('power, pressure and batteries', (server) => {
  it('lost mains is critical, a warning while the generator runs, and critical if that stops', async () => {
    const { device, report, open } = await addHouse(server);
    const standing = async () =>
      (await device.alerts()).map((each) => [each.severity, each.sounded_again]);
    await report({ mains: true, generator: false });
    await report({ mains: false, generator: false });
    expect(await standing()).toEqual([['critical', null]]);
    await report({ mains: 0, generator: 1 });
    expect(await standing()).toEqual([['warning', null]]);
    await report({ mains: 0, generator: 0 });
    expect(await standing()).toEqual([['critical', 'worsened']]);
    await report({ mains: 1, generator: 0 });
    expect(await open()).toEqual([]);
  });

  it('a generator that is no longer heard is not taken to be running', async () => {
    const { farm, report } = await addHouse(server, PROMPT);
    await report({ mains: 0, generator: 1 });
    await server.pass(2 * MINUTE);
    expect((await farm.summary()).alarms).toMatchObject([
      { alert_type: 'power_lost', severity: 'critical' },
      { alert_type: 'device_offline' },
    ]);
  });

  it('static pressure has limits only while someone has set them', async () => {
    const { report, set, open } = await addHouse(server);
    await report({ static_pressure: 2 });
    expect(await open()).toEqual([]);
    await set({ pressureLow: 10, pressureHigh: 40 });
    expect(await open()).toEqual(['pressure_low']);
    await report({ static_pressure: 55 });
    expect(await open()).toEqual(['pressure_high']);
    await set({ pressureHigh: null });
    expect(await open()).toEqual([]);
  });

  it('a low battery is a warning until it is changed', async () => {
    const { device, report, open } = await addHouse(server);
    await report({ battery: 12 });
    expect(await device.alerts()).toMatchObject([
      { alert_type: 'battery_low', severity: 'warning', value: 12 },
    ]);
    await report({ battery: 22 });
    expect(await open()).toEqual(['battery_low']);
    await report({ battery: 100 });
    expect(await open()).toEqual([]);
  });
});

describeServer('a water meter', (server) => {
  /** Three days of 400 L an hour from 05:00 to 23:00, up to `hour` of a new day. */
  async function meteredHouse(hour: number, others: object = {}) {
    const house = await addHouse(server, { settings: { offlineAfterSeconds: 7200 } });
    server.clock.advance(DAY - (server.clock.now() % DAY) + hour * HOUR);
    const usual = (at: number) =>
      (at - 1) % DAY >= 5 * HOUR && (at - 1) % DAY < 23 * HOUR ? 100 : 0;
    let water = 5000;
    const rows = [];
    for (let at = server.clock.now() - 3 * DAY; at <= server.clock.now(); at += QUARTER) {
      water += usual(at);
      rows.push({ timestamp: at - 1, water });
    }
    await house.device.sendHistory(rows);
    server.clock.advance(-1);
    const farm = await server.signIn(house.farm.username);
    return {
      ...house,
      reset: () => {
        water = 0;
      },
      /** Goes on for so many hours, at so many times the usual rate and with a leak. */
      async run(hours: number, times: number, leak = 0) {
        for (let step = 0; step < hours * 4; step += 1) {
          water += usual(server.clock.now() + QUARTER + 1) * times + leak;
          await house.sendOnly({ water, ...others }, QUARTER);
        }
        return (await farm.get('/dashboard/summary')).alarms.map(({ alert_type }) => alert_type);
      },
      status: async () =>
        (await farm.get(`/houses/${house.device.houseId}`)).house.values.water.status,
      totals: async () => (await farm.get(`/houses/${house.device.houseId}`)).house.water,
    };
  }

  it('has a daily total, and alarms when it stops while birds usually drink', async () => {
    const { run, totals, status } = await meteredHouse(9);
    expect(await run(1, 1)).toEqual([]);
    expect(await totals()).toEqual({ today: 2000, yesterday: 7200 });
    expect(await run(1, 0)).toEqual(['water_stopped']);
    expect(await status()).toBe('low');
    expect(await run(0.25, 1)).toEqual([]);
  });

  it('ends its alarm when it flows again, though a meter beside it stands idle', async () => {
    const { run } = await meteredHouse(9, { sensors: { pads: { water: 700 } } });
    expect(await run(1.5, 0)).toEqual(['water_stopped']);
    expect(await run(0.25, 1)).toEqual([]);
  });

  it('is quiet through the night, and when its counter is reset', async () => {
    const { run, reset } = await meteredHouse(22);
    expect(await run(8, 1)).toEqual([]);
    reset();
    expect(await run(0.5, 1)).toEqual([]);
    expect(await run(1, 1)).toEqual([]);
  });

  it('alarms on a leak at night, at a rate that would be usual by day', async () => {
    const { run } = await meteredHouse(1);
    expect(await run(1, 1, 100)).toEqual(['water_high']);
    expect(await run(1.5, 1)).toEqual([]);
  });

  it('alarms on a day that is a quarter under the last', async () => {
    const { run } = await meteredHouse(5);
    expect(await run(6, 0.6)).toEqual([]);
    expect(await run(7, 0.6)).toEqual(['water_low']);
  });
});

describeServer('the weather', (server) => {
  async function summerFlock() {
    const house = await addHouse(server, { settings: { offlineAfterSeconds: 7200 } });
    const outside = await house.farm.addDevice({ name: 'Outside', ...PROMPT });
    await house.farm.post('/flocks', {
      devices: [house.device.id],
      placed_on: server.clock.iso().slice(0, 10),
      preset: 'custom',
      curve: [{ day: 0, target: 21 }],
      alarms: {
        hotWeatherOffset: 3,
        hotWeatherCeiling: 35,
        alarmDelaySeconds: 0,
        riseDegrees: null,
      },
    });
    const severity = async () => (await house.device.alerts())[0]?.severity;
    return { ...house, outside, severity };
  }

  it.for([
    { outside: 30, inside: 32, severity: 'warning' },
    { outside: 30, inside: 33.5, severity: 'critical' },
    { outside: 38, inside: 35.5, severity: 'critical' },
  ])('makes $inside °C a $severity alarm at $outside °C outside', async (wanted) => {
    const { outside, sendOnly, severity } = await summerFlock();
    await outside.send({ temperature: wanted.outside });
    await sendOnly({ temperature: wanted.inside });
    expect(await severity()).toBe(wanted.severity);
  });

  it('excuses nothing once its own value is stale', async () => {
    const { outside, sendOnly, severity } = await summerFlock();
    await outside.send({ temperature: 30 });
    await sendOnly({ temperature: 32 });
    await sendOnly({ temperature: 32 }, MINUTE);
    expect(await severity()).toBe('critical');
  });

  it('excuses nothing by a value that the screens no longer show', async () => {
    const { farm, device, outside, sendOnly, severity } = await summerFlock();
    await outside.send({ temperature: 30 });
    await farm.put(outside.path, { house_id: device.houseId });
    await sendOnly({ temperature: 32 });
    expect(outsideOf((await farm.summary()).houses)).toBeNull();
    expect(await severity()).toBe('critical');
  });

  it('may freeze an empty house, which alarms for that alone if it was asked to', async () => {
    const { farm, device, report, set, open } = await addHouse(server);
    await farm.put(`${device.path}/mode`, { mode: 'empty' });
    await report({ temperature: 1.5, humidity: 90 });
    expect(await open()).toEqual([]);
    await set({ frostBelow: 3 });
    await report({ temperature: 1.4, humidity: 90 });
    expect(await device.alerts()).toMatchObject([
      { alert_type: 'temperature_low', threshold: 3, resolved_at: null },
    ]);
    expect((await device.latest()).statuses).toMatchObject({
      temperature: 'low',
      humidity: 'none',
    });
    await report({ temperature: 6 });
    expect(await open()).toEqual([]);
  });
});

describeServer('heat that could go unheard', (server) => {
  it.for([10 * MINUTE, HOUR])(
    'alarms though the device has set its clock back by %i ms',
    async (behind) => {
      const { sendOnly, open } = await addHouse(server);
      await sendOnly({ temperature: 24 });
      for (let sent = 0; sent < 2; sent += 1) {
        await sendOnly({ temperature: 41, timestamp: server.clock.iso(20_000 - behind) }, 20_000);
      }
      expect(await open()).toEqual(['temperature_high']);
    },
  );

  it('sounds again when an unsteady alarm turns grave, and after an answered one has cooled', async () => {
    const { farm, device, sendOnly } = await addHouse(server);
    for (let sent = 0; sent < 8; sent += 1) await sendOnly({ temperature: sent % 2 ? 29.4 : 30.1 });
    await sendOnly({ temperature: 42 });
    const [alert] = await device.alerts();
    expect(alert).toMatchObject({ details: { unsteady: true }, sounded_again: 'worsened' });
    await farm.post(`/sensor-alerts/${alert.id}/acknowledge`);
    await sendOnly({ temperature: 25 });
    await sendOnly({ temperature: 41 });
    expect((await device.alerts())[0]).toMatchObject({ id: alert.id, acknowledged_at: null });
  });
});
