import { expect, it } from 'vitest';
import { GOOD_AIR, type Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, MINUTE } from '../../../support/house';

describeServer('a command', (server) => {
  async function addCommandedHouse() {
    const house = await addHouse(server);
    const { farm, device } = house;
    return {
      ...house,
      ask: async (type: string) => (await farm.post(`${device.path}/${type}`)).command,
      states: async () =>
        (await farm.get(`${device.path}/commands`)).commands.map(({ state }: Json) => state),
    };
  }

  it('is handed over once, in the order asked, to its own device', async () => {
    const { farm, ask, report, states } = await addCommandedHouse();
    const neighbour = await farm.addDevice();
    const reset = await ask('reset-scd41');
    const restart = await ask('restart');
    expect(await states()).toEqual(['queued', 'queued']);
    expect((await neighbour.send()).commands).toEqual([]);

    expect((await report()).commands).toEqual([
      { id: reset.id, type: 'reset-scd41' },
      { id: restart.id, type: 'restart' },
    ]);
    expect((await report()).commands).toEqual([]);
    server.clock.advance(11 * MINUTE);
    expect(await states()).toEqual(['delivered', 'delivered']);
  });

  it('goes to only one of several calls that arrive together', async () => {
    const { device, ask } = await addCommandedHouse();
    await ask('restart');
    const receipts = await Promise.all([1, 2, 3, 4, 5].map(() => device.send()));
    expect(receipts.flatMap(({ commands }) => commands)).toHaveLength(1);
  });

  it('lasts for ten minutes and no longer', async () => {
    const { ask, report, states } = await addCommandedHouse();
    await ask('restart');
    expect((await report({}, 10 * MINUTE - 1)).commands).toHaveLength(1);
    await ask('restart');
    expect((await report({}, 10 * MINUTE)).commands).toEqual([]);
    expect(await states()).toEqual(['expired', 'delivered']);
  });

  it('expires by itself, though a later one still waits', async () => {
    const { ask, report } = await addCommandedHouse();
    await ask('restart');
    server.clock.advance(6 * MINUTE);
    await ask('reset-scd41');
    expect((await report({}, 6 * MINUTE)).commands).toMatchObject([{ type: 'reset-scd41' }]);
  });

  it('is renewed, not doubled, when it is asked for again', async () => {
    const { ask, report } = await addCommandedHouse();
    const { id } = await ask('restart');
    server.clock.advance(9 * MINUTE);
    await Promise.all([ask('restart'), ask('restart')]);
    expect((await report({}, 9 * MINUTE)).commands).toEqual([{ id, type: 'restart' }]);
  });

  it('outlasts a refused call, an import and a restart of the server', async () => {
    const { device, ask, report } = await addCommandedHouse();
    await ask('restart');
    for (const raw of ['{"wind": 3}', '{"temp', '[]']) {
      expect((await device.call('POST', '/ingest', { raw })).status).toBe(400);
    }
    const past = [{ timestamp: server.clock.iso(-MINUTE), ...GOOD_AIR }];
    expect((await device.sendHistory(past)).commands).toEqual([]);
    await server.restart();
    expect((await report()).commands).toMatchObject([{ type: 'restart' }]);
  });

  it('ends with its device, even if that is added again', async () => {
    const { farm, device, ask, states } = await addCommandedHouse();
    await ask('restart');
    await farm.delete(device.path);
    const again = await farm.addDevice({ device_serial: device.serial });
    expect((await again.send()).commands).toEqual([]);
    expect(await states()).toEqual(['expired']);
  });

  it('wakes the screens when it is queued and when it is handed over', async () => {
    const { farm, ask, report } = await addCommandedHouse();
    await report();
    const versions = new Set([(await farm.summary()).version]);
    for (const step of [() => ask('restart'), report]) {
      await step();
      versions.add((await farm.summary()).version);
    }
    expect(versions.size).toBe(3);
  });
});
