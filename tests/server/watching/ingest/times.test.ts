import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse, DAY, expectError, HOUR, MINUTE, SECOND } from '../../../support/house';

describeServer("a reading's time", (server) => {
  it('is the same instant as ISO 8601, epoch seconds or milliseconds', async () => {
    const { device } = await addHouse(server);
    const forms = [
      '2026-06-01T03:00:00+03:00',
      '2026-06-01 00:00',
      1_780_272_000,
      1_780_272_000_000,
    ];
    const receipt = await device.send(forms.map((timestamp) => ({ timestamp, co2: 600 })));
    expect(receipt).toMatchObject({ accepted: 1, duplicates: 3 });
    expect(await device.readings()).toMatchObject([{ timestamp: '2026-06-01T00:00:00.000Z' }]);
  });

  it('is that of its arrival when it has none, and loses none that arrive together', async () => {
    const { device } = await addHouse(server);
    await Promise.all(Array.from({ length: 20 }, (_, index) => device.send({ co2: 600 + index })));
    const rows = await device.readings();
    expect(rows[0].timestamp).toBe(server.clock.iso());
    expect(new Set(rows.map(({ co2 }) => co2)).size).toBe(20);
  });

  it('is replaced in a lone reading if impossible, and rejected in an array', async () => {
    const { device, sendOnly } = await addHouse(server);
    for (const timestamp of ['1999-12-31T23:59:59Z', 12, server.clock.iso(HOUR)]) {
      await sendOnly({ timestamp, co2: 600 });
      expect((await device.latest()).timestamp).toBe(server.clock.iso());
    }
    const times = [0, server.clock.iso(MINUTE), server.clock.iso(MINUTE + 1)];
    expect(await device.send(times.map((timestamp) => ({ timestamp, co2: 600 })))).toMatchObject({
      accepted: 1,
      rejected: [{ index: 0 }, { index: 2 }],
    });
  });

  it("moves cards and alarms only if it is its metric's newest", async () => {
    const { device, sendOnly, open } = await addHouse(server);
    await sendOnly({ temperature: 25 });
    await device.send({ timestamp: server.clock.iso(-SECOND), temperature: 40, co2: 2000 });
    expect(await device.latest()).toMatchObject({
      temperature: 25,
      co2: 2000,
      metric_times: { temperature: server.clock.iso(), co2: server.clock.iso(-SECOND) },
    });
    expect(await open()).toEqual(['co2_high']);
  });

  it("makes it history from 15 minutes old, unless the device's window is longer", async () => {
    const { device, set, open } = await addHouse(server);
    await device.send({ timestamp: server.clock.iso(-15 * MINUTE), temperature: 40 });
    expect([await open(), (await device.readings()).length]).toEqual([[], 1]);
    await device.send({ timestamp: server.clock.iso(1 - 15 * MINUTE), temperature: 40 });
    expect(await open()).toEqual(['temperature_high']);

    await set({ offlineAfterSeconds: 3600 });
    await device.send({ timestamp: server.clock.iso(-50 * MINUTE), co2: 2000 });
    expect(await open()).toEqual(['co2_high', 'temperature_high']);
  });

  it('is needed in history, which touches neither alarms nor the connection', async () => {
    const { farm, device, open } = await addHouse(server);
    const hot = (ms: number) => ({ timestamp: server.clock.iso(ms), temperature: 40 });
    await device.sendHistory([hot(0)]);
    const receipt = await farm.post(`${device.path}/history`, [hot(-DAY), { co2: 600 }, hot(0)]);
    expect(receipt).toMatchObject({ accepted: 1, duplicates: 1, rejected: [{ index: 1 }] });
    await server.pass(HOUR);
    expect([(await device.latest()).connection, await open()]).toEqual(['waiting', []]);

    const asSelf = await farm.call('POST', '/devices/self/history', { body: [hot(0)] });
    expectError(asSelf, 404, 'device_not_found');
  });
});
