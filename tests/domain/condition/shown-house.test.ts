import { expect, it } from 'vitest';
import { farmCondition, staleSummary } from '../../../src/domain/condition/farm-condition';
import { recommend } from '../../../src/domain/condition/recommendations';
import { housesOf, showDevice } from '../../../src/domain/condition/shown-house';
import { excessOf, unseenAlarms, worstFirst } from '../../../src/domain/condition/urgency';
import { GOOD_AIR } from '../../support/api';
import { describeServer } from '../../support/both-databases';

const probes = (values: Record<string, number>) => ({
  sensors: Object.fromEntries(
    Object.entries(values).map(([key, temperature]) => [key, { temperature }]),
  ),
});

describeServer('houses as screens show them', (server) => {
  it('makes one house of several devices, which each keep their own values', async () => {
    const farm = await server.addFarm();
    const front = await farm.addDevice({ device_id: 'front', name: 'House 1' });
    const [{ id: house_id }] = (await farm.get('/houses')).houses;
    const back = await farm.addDevice({ device_id: 'back', name: 'Back', house_id });
    await front.send({ temperature: 24, humidity: 55 });
    await back.send({ temperature: 36, co2: 600 });

    const summary = await farm.summary();
    expect(housesOf(summary)).toMatchObject([
      {
        name: 'House 1',
        temperature: 36,
        humidity: 55,
        co2: 600,
        statuses: { temperature: 'high', ammonia: 'none' },
        values: { temperature: { device_id: 'back', min: 24, max: 36 } },
        alarms: [{ alert_type: 'temperature_high' }],
      },
    ]);
    const own = summary.latest_readings.find(({ device_id }) => device_id === 'front');
    expect(showDevice(summary, own)).toMatchObject({
      temperature: 24,
      values: { temperature: { device_id: 'front' } },
    });

    own.online = false;
    const [partly] = housesOf({ ...summary, alarms: [] });
    expect(farmCondition([partly], []).counts).toMatchObject({ online: 0, offline: 1 });
    expect(recommend(partly).map(({ code }) => code)).toContain('device_silent');
  });

  it('holds each limit against the probe that is furthest past it, even a dead one', async () => {
    const farm = await server.addFarm();
    const box = await farm.addDevice();
    const excesses = async () => {
      const summary = await farm.summary();
      return summary.alarms.flatMap((alarm) => excessOf(alarm, housesOf(summary)[0]) ?? []);
    };
    await box.send(probes({ door: 18, middle: 25, far: 39 }));
    expect(await excesses()).toMatchObject([
      { value: 39, limit: 30, sensor: { key: 'far' } },
      { value: 18, limit: 20, sensor: { key: 'door' } },
    ]);
    await box.send(probes({ door: 18, middle: 25, far: -127 }));
    expect((await excesses())[0]).toMatchObject({ value: 39, sensor: undefined });
  });

  it('does not call a house with good air and no power well, and puts it first', async () => {
    const farm = await server.addFarm();
    await (await farm.addDevice({ name: 'A' })).send(GOOD_AIR);
    await (await farm.addDevice({ name: 'B' })).send({ ...GOOD_AIR, mains: false });
    const [dark] = worstFirst(housesOf(await farm.summary()));
    expect(unseenAlarms(dark)).toMatchObject([{ alert_type: 'power_lost', house_name: 'B' }]);
    expect(recommend(dark)).toEqual([]);
    expect(farmCondition([dark], []).allNormal).toBe(false);
  });

  it('gives the weather a card only once its sensor fails', async () => {
    const farm = await server.addFarm();
    await (await farm.addDevice({ name: 'House' })).send(GOOD_AIR);
    const mast = await farm.addDevice({ name: 'Mast' });
    const names = (summary) => housesOf(summary).map(({ name }) => name);
    await mast.send(probes({ outside: 8 }));
    expect(names(await farm.summary())).toEqual(['House']);
    expect(names(staleSummary(await farm.summary()))).toEqual(['House']);
    await mast.send(probes({ outside: -127 }));
    expect(names(await farm.summary())).toEqual(['House', 'Mast']);
  });
});
