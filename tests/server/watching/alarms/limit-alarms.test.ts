import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse, HOUR, MINUTE, SECOND } from '../../../support/house';

/** Lets a test leave minutes between readings with no offline alarm. */
const PATIENT = { settings: { offlineAfterSeconds: 7200 } };

const LIMITS = [
  { kind: 'temperature_high', severity: 'critical', limit: 30, past: 30.1, margin: 29.5 },
  { kind: 'temperature_low', severity: 'critical', limit: 20, past: 19.9, margin: 20.5 },
  { kind: 'humidity_high', severity: 'warning', limit: 70, past: 71, margin: 68 },
  { kind: 'humidity_low', severity: 'warning', limit: 40, past: 39, margin: 42 },
  { kind: 'co2_high', severity: 'critical', limit: 1000, past: 1001, margin: 900 },
  { kind: 'ammonia_warning', severity: 'warning', limit: 10, past: 11, margin: 9 },
];

describeServer('a limit alarm', (server) => {
  it('starts past its limit, and ends inside by its margin', async () => {
    const { device, report, open } = await addHouse(server);
    for (const { kind, severity, limit, past, margin } of LIMITS) {
      const openAt = async (value: number) => {
        await report({ [kind.split('_')[0]]: value });
        return open();
      };
      expect([await openAt(limit), await openAt(past)]).toEqual([[], [kind]]);
      expect([await openAt((limit + margin) / 2), await openAt(margin)]).toEqual([[kind], []]);
      expect((await device.alerts())[0]).toMatchObject({
        device_id: device.deviceId,
        alert_type: kind,
        severity,
        value: past,
        threshold: limit,
        timestamp: server.clock.iso(-20 * SECOND),
        resolved_at: server.clock.iso(),
        resolved_reason: 'back_inside',
      });
    }
  });

  it('is one alarm while the value hovers for an hour, and ends after 30 minutes inside', async () => {
    const { device, report, open } = await addHouse(server, PATIENT);
    for (let minute = 0; minute <= 60; minute += 2) {
      await report({ temperature: minute % 4 === 0 ? 30.2 : 29.8 }, 2 * MINUTE);
    }
    await report({ temperature: 29.8 });
    await report({ temperature: 29.9 }, 30 * MINUTE - 1);
    expect(await open()).toEqual(['temperature_high']);
    await report({ temperature: 29.8 }, 1);
    expect(await device.alerts()).toMatchObject([{ resolved_reason: 'stayed_inside' }]);
  });

  it('counts neither a silence nor a failure among those 30 minutes', async () => {
    const silent = await addHouse(server);
    await silent.report({ temperature: 31 });
    await silent.report({ temperature: 29.8 });
    await silent.report({ temperature: 29.9 }, 30 * MINUTE);
    expect(await silent.open()).toEqual(['temperature_high']);

    const failing = await addHouse(server, PATIENT);
    await failing.report({ temperature: 31 });
    await failing.report({ temperature: 29.8 });
    await failing.report({ temperature: null }, 15 * MINUTE);
    await failing.report({ temperature: 29.9 }, 15 * MINUTE);
    expect(await failing.open()).toEqual(['temperature_high']);
  });

  it("survives a restart, its sensor's failure and its device's silence", async () => {
    const { device, report, open } = await addHouse(server);
    await report({ temperature: 35 });
    const [{ id }] = await device.alerts();
    await server.restart();
    for (let sent = 0; sent < 3; sent += 1) await report({ temperature: -127 });
    await server.pass(HOUR);
    expect(await open()).toEqual(['device_offline', 'sensor_malfunction', 'temperature_high']);
    await report({ temperature: 35 });
    expect((await device.alerts()).filter((each) => !each.resolved_at)).toMatchObject([{ id }]);
  });

  it('for high ammonia is new after a warning, and brings no warning with it', async () => {
    const [rising, sudden] = [await addHouse(server), await addHouse(server)];
    await rising.report({ ammonia: 12 });
    await rising.report({ ammonia: 26 });
    expect(await rising.open()).toEqual(['ammonia_high', 'ammonia_warning']);

    await sudden.report({ ammonia: 26 });
    await sudden.report({ ammonia: 24.5 });
    expect(await sudden.open()).toEqual(['ammonia_high']);
    await sudden.report({ ammonia: 24 });
    expect(await sudden.open()).toEqual(['ammonia_warning']);
  });

  it('is on record when it came and went inside one array', async () => {
    const { device } = await addHouse(server);
    const at = (ms: number, temperature: number) => ({
      timestamp: server.clock.iso(ms),
      temperature,
    });
    await device.send([at(0, 25), at(-20 * SECOND, 25), at(-10 * SECOND, 35)]);
    expect(await device.alerts()).toMatchObject([{ value: 35, resolved_reason: 'back_inside' }]);
  });

  it('waits out its delay, over a restart, and forgets a brief excursion', async () => {
    const { report, open } = await addHouse(server, { settings: { alarmDelaySeconds: 30 } });
    await report({ temperature: 35 });
    await report();
    await report({ temperature: 35 });
    await server.restart();
    await server.pass(30 * SECOND - 1);
    expect(await open()).toEqual([]);
    await server.pass(1);
    expect(await open()).toEqual(['temperature_high']);
  });

  it("follows a person's change of limits or sensors at once", async () => {
    const { device, report, set } = await addHouse(server);
    await report({ co2: 2000 });
    await set({ temperatureHigh: 24 });
    await set({ temperatureHigh: 25.1, notFitted: ['co2'] });
    expect(await device.alerts()).toMatchObject([
      { alert_type: 'temperature_high', threshold: 24, resolved_reason: 'limits_changed' },
      { alert_type: 'co2_high', resolved_reason: 'not_fitted' },
    ]);
  });

  it('leads the summary when it is the furthest past its limit', async () => {
    const farm = await server.addFarm();
    for (const temperature of [30.4, 41, 30.5])
      await (await farm.addDevice()).send({ temperature });
    expect((await farm.summary()).alarms).toMatchObject(
      [41, 30.5, 30.4].map((value) => ({ value })),
    );
  });

  it('is marked read, alone or with all, and stays open', async () => {
    const { farm, device, report, open } = await addHouse(server);
    await report({ temperature: 35, humidity: 90, co2: 2000 });
    await farm.put(`/sensor-alerts/${(await device.alerts())[0].id}/read`);
    expect(await farm.get('/sensor-alerts?limit=2')).toMatchObject({
      alerts: [{ is_read: true }, { is_read: false }],
      unread_count: 2,
    });
    expect(await farm.put('/sensor-alerts/mark-all-read')).toMatchObject({ updated_count: 2 });
    expect((await farm.get('/sensor-alerts')).unread_count).toBe(0);
    expect(await open()).toHaveLength(3);
  });
});
