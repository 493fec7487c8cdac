import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { hold, STILL_HELD } from '../../../support/hold';
import { addHouse, DAY, expectError, kindsOf, MINUTE } from '../../../support/house';

describeServer('the summary', (server) => {
  it("gives each device's newest values, and the figures of the last day", async () => {
    const { farm, device, report } = await addHouse(server, { name: 'House 10' });
    await farm.addDevice({ name: 'House 2' });
    await device.sendHistory([{ timestamp: server.clock.iso(-DAY), temperature: 99 }]);
    await report({ temperature: 24 });
    await report({ temperature: 27, humidity: 30, co2: 150, ammonia: 11 });
    const now = server.clock.iso();
    const summary = await farm.summary();
    expect(summary).toMatchObject({
      now,
      last_updated: now,
      recent_readings_24h: 2,
      averages: { temperature: 25.5 },
      latest_readings: [
        { device_name: 'House 2', online: false, timestamp: null },
        {
          device_id: device.deviceId,
          online: true,
          temperature: 27,
          statuses: { temperature: 'normal', humidity: 'low', co2: 'suspect', ammonia: 'warning' },
        },
      ],
    });
    expect(kindsOf(summary.alarms)).toEqual(['ammonia_warning', 'humidity_low']);
    expect(await farm.get('/readings/latest')).toEqual(summary.latest_readings);
  });

  it('sends only the ids of what is as it was at `have`, and all for a mark that is not its own', async () => {
    const { farm, report } = await addHouse(server, { name: 'Busy' });
    const quiet = await farm.addDevice({ name: 'Quiet' });
    await report();
    const { mark } = await farm.summary();
    await report({ temperature: 26.5 }, 1);
    expect(await farm.get(`/dashboard/summary?have=${mark}`)).toMatchObject({
      houses: [{ values: { temperature: { value: 26.5 } } }, quiet.houseId],
      latest_readings: [{ temperature: 26.5 }, quiet.id],
    });
    expect(await farm.get(`/dashboard/summary?have=another${mark}`)).toEqual(await farm.summary());
  });

  it('is answered by any alarm, status, connection, setting or device', async () => {
    const { farm, device, report, set } = await addHouse(server);
    const changes = [
      () => report(),
      () => report({ temperature: 35 }),
      () => report({ temperature: 35, co2: null }),
      () => server.pass(MINUTE),
      () => set({ alarmDelaySeconds: 5 }),
      () => farm.put(device.path, { name: 'Renamed' }),
      () => farm.put('/farm', { timezone: 'Asia/Dubai' }),
      () => farm.addDevice(),
      () => farm.delete(device.path),
    ];
    for (const change of changes) {
      const { answer, version } = await hold(farm);
      await change();
      expect((await answer).body.version, String(change)).toBeGreaterThan(version);
    }
  });

  it("is not answered by a quiet reading or by another farm's alarm", async () => {
    const [own, other] = [await addHouse(server), await addHouse(server)];
    await own.report();
    const { answer, peek } = await hold(own.farm);
    await own.report({ temperature: 26 });
    await other.report({ temperature: 35 });
    expect(await peek()).toBe(STILL_HELD);
    await own.report({ temperature: 31 });
    expect((await answer).body.alarms).toMatchObject([{ value: 31 }]);
  });

  it('is answered when its wait ends, and not held for an old version', async () => {
    const farm = await server.addFarm();
    const { version } = await farm.summary();
    for (const query of [`wait=0.05&since=${version}`, `wait=30&since=${version - 1}`, 'wait=30']) {
      expect((await farm.get(`/dashboard/summary?${query}`)).version).toBe(version);
    }
  });

  it('ends with 401 when its token is revoked', async () => {
    const farm = await server.addFarm();
    const token = await farm.addToken();
    const { answer } = await hold(token);
    await farm.delete(`/access-tokens/${token.id}`);
    expectError(await answer, 401, 'invalid_token');
  });
});
