import { expect, it } from 'vitest';
import { sendLog } from '../../../../src/logs/read-log';
import { plan } from '../../../logs/read';
import type { Json, TestDevice } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, MINUTE } from '../../../support/house';

async function load(device: TestDevice, content: string) {
  for await (const _ of sendLog(await plan(content), device.sendHistory, () =>
    expect.unreachable(),
  ));
}

describeServer('an import', (server) => {
  const table = (header: string, cells: string) =>
    [
      `time,${header}`,
      ...[3, 2, 1].map((ago) => `${server.clock.iso(-ago * MINUTE)},${cells}`),
    ].join('\n');

  it.for(['before', 'after'])(
    'of a metric or probe at a time, %s the first live reading, raises no alarm',
    async (when) => {
      const { device, sendOnly } = await addHouse(server);
      if (when === 'after') await sendOnly({ temperature: 25 });
      await load(device, table('co2', '5000'));
      await load(device, table('humidity', '95'));
      await load(device, table('Temp 1,Temp 2', '40,41'));
      for (let step = 0; step < 40; step += 1) {
        await sendOnly({ temperature: 25 + (step % 2) / 10 }, 2 * MINUTE);
        await server.pass(0);
      }
      expect(await device.alerts()).toEqual([]);
      expect((await device.house()).values.temperature).toMatchObject({ status: 'normal' });
    },
  );

  it('sent as live readings, one metric after another, raises no alarm', async () => {
    const { device } = await addHouse(server);
    for (const [metric, value] of Object.entries({ temperature: 25, humidity: 55, co2: 600 })) {
      const rows = Array.from({ length: 120 }, (_, row) => ({
        timestamp: server.clock.iso((row - 120) * MINUTE),
        [metric]: value + (row % 3),
      }));
      await device.send(rows);
      await server.pass(1000);
    }
    expect(await device.alerts()).toEqual([]);
  });

  it('keeps each probe, and their export loads into another device', async () => {
    const { farm, device } = await addHouse(server);
    await load(device, table('Temp 1,Temp 2,RH', '20,24,50'));
    const copy = await farm.addDevice();
    await load(copy, await farm.get('/readings/export.csv?by=sensor'));
    for (const each of [device, copy]) {
      const { sensors } = await each.house();
      expect(sensors.map(({ key }: Json) => key).sort()).toEqual(['Temp 1', 'Temp 2', null]);
      expect(await each.readings()).toMatchObject(Array(3).fill({ temperature: 22, humidity: 50 }));
    }
  });
});
