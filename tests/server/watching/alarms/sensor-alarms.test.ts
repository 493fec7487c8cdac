import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse, MINUTE } from '../../../support/house';

describeServer('a broken sensor', (server) => {
  it('raises one alarm at its third failure running, critical for temperature', async () => {
    const { device, report, open } = await addHouse(server);
    for (const co2 of [0, 0, 600, 0, 0]) await report({ co2 });
    expect(await open()).toEqual([]);
    await report({ co2: 0 });
    const alarm = { alert_type: 'sensor_malfunction', resolved_at: null };
    expect(await device.alerts()).toMatchObject([
      { ...alarm, severity: 'warning', issues: '["CO2: FAIL"]' },
    ]);

    for (let sent = 0; sent < 3; sent += 1) await report({ co2: 0, temperature: 85 });
    expect(await device.alerts()).toMatchObject([{ ...alarm, severity: 'critical' }]);
    await report();
    expect(await device.alerts()).toMatchObject([{ resolved_reason: 'sensor_recovered' }]);
  });

  it('is a critical failure when all of its device are broken', async () => {
    const { sendOnly, open } = await addHouse(server);
    for (let sent = 0; sent < 3; sent += 1) await sendOnly({ temperature: 0, humidity: 0 });
    expect(await open()).toEqual(['critical_failure']);
    await sendOnly({ temperature: 25, humidity: 0 });
    expect(await open()).toEqual(['sensor_malfunction']);
  });

  it('is stale when it stops while the others go on', async () => {
    const { device, report, open } = await addHouse(server);
    // Until its pace is known, its alarm would wait.
    for (let sent = 0; sent < 6; sent += 1) await report();
    const lastHeard = server.clock.iso();
    for (let sent = 0; sent < 6; sent += 1) await report({ ammonia: undefined });
    expect(await device.latest()).toMatchObject({
      online: true,
      statuses: { co2: 'normal', ammonia: 'stale' },
      faults: { ammonia: 'NO_DATA' },
      metric_times: { ammonia: lastHeard },
    });
    expect(await open()).toEqual(['sensor_malfunction']);
  });

  it.for([
    { temperature: 25.3, hours: 2 },
    { temperature: 25, hours: 12 },
  ])('is stuck after $hours hours at $temperature °C', async ({ temperature, hours }) => {
    const { device, report, open } = await addHouse(server, {
      settings: { offlineAfterSeconds: 7200 },
    });
    for (let sent = 0; sent < hours * 2; sent += 1) await report({ temperature }, 30 * MINUTE);
    expect(await open()).toEqual([]);
    await report({ temperature }, 30 * MINUTE);
    expect(await device.latest()).toMatchObject({
      temperature,
      statuses: { temperature: 'suspect' },
    });
    expect(await open()).toEqual(['sensor_malfunction']);
  });
});
