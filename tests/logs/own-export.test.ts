import { expect, test } from 'vitest';
import { sendLog } from '../../src/logs/read-log';
import { describeServer } from '../support/both-databases';
import { addHouse } from '../support/house';
import { plan } from './read';

describeServer('our own export', (server) => {
  test('imports back to the same values, failed and absent ones included', async () => {
    const { farm, device } = await addHouse(server, { device_id: 'عنبر "1", أ' });
    await farm.put('/farm', { timezone: 'Africa/Cairo' });
    await device.sendHistory([
      { timestamp: '2025-10-30T20:30:00Z', temperature: -2.5, humidity: 55.125, co2: 1500 },
      { timestamp: '2025-10-30T21:30:00Z', temperature: -1, ammonia: 1.125 },
      { timestamp: '2025-10-30T21:30:00.250Z', temperature: -127, humidity: 140, ammonia: 0 },
      { timestamp: '2025-10-30T21:31:00Z', co2: null },
    ]);
    const copy = await farm.addDevice();

    const planned = await plan(await farm.get('/readings/export.csv'));
    expect(planned.questions).toEqual([]);
    for await (const _ of sendLog(planned, copy.sendHistory, () => expect.unreachable()));

    const valuesOf = async ({ readings }: typeof copy) =>
      (await readings()).map(({ timestamp, temperature, humidity, co2, ammonia }) => [
        timestamp,
        temperature,
        humidity,
        co2,
        ammonia,
      ]);
    expect(await valuesOf(copy)).toHaveLength(4);
    expect(await valuesOf(copy)).toStrictEqual(await valuesOf(device));
  });
});
