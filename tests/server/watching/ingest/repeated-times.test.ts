import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse, HOUR, MINUTE } from '../../../support/house';

describeServer('a clock that was set back', (server) => {
  it('does not make an old value fresh again', async () => {
    const { device, report } = await addHouse(server, { settings: { offlineAfterSeconds: 7200 } });
    await report();
    await server.pass(4 * HOUR);
    await server.pass(-3 * HOUR);
    expect(await device.latest()).toMatchObject({
      online: false,
      statuses: { temperature: 'stale' },
    });
  });

  it('does not bring back a pause that is over, and so end an alarm', async () => {
    const { farm, device, report, open } = await addHouse(server);
    await farm.put(`${device.path}/mode`, { mode: 'paused', minutes: 5 });
    await server.pass(10 * MINUTE);
    await report({ temperature: 36 });
    await server.pass(-HOUR);
    expect(await open()).toEqual(['temperature_high']);
  });

  it('does not let the stored air of the same time pass for the present', async () => {
    const { device, open } = await addHouse(server);
    const send = (temperature: number) =>
      device.send({ temperature, timestamp: server.clock.iso() });
    for (let left = 7; left > 0; left -= 1) {
      await server.pass(10 * MINUTE);
      await send(25 + left / 10);
    }
    await server.pass(-HOUR);
    await server.pass(10 * MINUTE);
    await send(36);
    expect(await open()).toContain('temperature_high');
  });
});
