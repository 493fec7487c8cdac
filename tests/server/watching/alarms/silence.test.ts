import { expect, it } from 'vitest';
import { alarmAdvice } from '../../../../src/i18n/alarm-text';
import { serverI18n } from '../../../../src/i18n/server-i18n';
import { GOOD_AIR, type Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, DAY, HOUR, MINUTE, PROMPT, SECOND } from '../../../support/house';

describeServer('a silent device', (server) => {
  it('is offline after a minute, with its values grey, until it returns', async () => {
    const { device, report, open } = await addHouse(server, PROMPT);
    await report();
    await server.pass(MINUTE - 1);
    expect([(await device.latest()).online, await open()]).toEqual([true, []]);
    await server.pass(1);
    expect(await device.latest()).toMatchObject({
      online: false,
      temperature: 25,
      statuses: { temperature: 'stale', humidity: 'stale', co2: 'stale', ammonia: 'stale' },
    });

    await server.pass(HOUR);
    await report();
    expect(await device.alerts()).toMatchObject([
      { alert_type: 'device_offline', severity: 'critical', resolved_reason: 'reconnected' },
    ]);
  });

  it('is noticed by the server itself, however many there are', async () => {
    const farm = await server.addFarm();
    for (let added = 0; added < 11; added += 1) await (await farm.addDevice(PROMPT)).send();
    server.clock.advance(MINUTE);
    const alarms = async () => (await farm.summary()).alarms;
    await expect.poll(alarms, { timeout: 20_000 }).toHaveLength(11);
  });

  it('raises nothing until its first call, even an unusable one', async () => {
    const { device, open } = await addHouse(server, PROMPT);
    await server.pass(DAY);
    expect(await open()).toEqual([]);
    await device.call('POST', '/ingest', { raw: '{"temp' });
    await server.pass(MINUTE);
    expect(await open()).toEqual(['device_offline']);
  });

  it('has a window of 2.5 usual intervals when it is slow, or the one its owner set', async () => {
    const farm = await server.addFarm();
    const windowsByInterval = { 40: 60, 60: 150, 300: 750, 3600: 9000 };
    for (const [seconds, window_seconds] of Object.entries(windowsByInterval)) {
      const device = await farm.addDevice();
      const times = [3, 2, 1, 0].map((back) => server.clock.iso(-back * Number(seconds) * SECOND));
      await device.send(times.map((timestamp) => ({ timestamp, ...GOOD_AIR })));
      expect(await device.latest()).toMatchObject({ window_seconds, online: true });
      await farm.put(`${device.path}/settings`, { offlineAfterSeconds: 5 });
      await server.pass(5 * SECOND);
      expect(await device.alerts()).toMatchObject([{ alert_type: 'device_offline' }]);
    }
  });

  it('is said to have a wrong clock when its times are all wrong', async () => {
    const farm = await server.addFarm();
    for (const offset of [-3 * HOUR, 3 * HOUR, 1e300, -1e300]) {
      const device = await farm.addDevice(PROMPT);
      const body = [{ timestamp: server.clock.now() + offset, ...GOOD_AIR }];
      await device.call('POST', '/ingest', { body });
      await server.pass(MINUTE);
      const [{ message, details }] = await device.alerts();
      expect(Math.sign(details.clock_offset_seconds)).toBe(Math.sign(offset));
      expect(message).toMatch(/^.{0,120}clock.{0,120}$/);
    }
  });

  it('is not blamed on the power for a wrong clock', async () => {
    const { device } = await addHouse(server, PROMPT);
    await device.send([{ timestamp: server.clock.iso(-4 * HOUR), ...GOOD_AIR }]);
    await server.pass(MINUTE);
    const [alert] = await device.alerts();
    expect(alarmAdvice(serverI18n('en'), alert)).toMatch(/^Set the device's clock/);
  });

  it('is not said to have a wrong clock for one bad time among good ones', async () => {
    const { device } = await addHouse(server, PROMPT);
    await device.send([0, DAY].map((ms) => ({ timestamp: server.clock.iso(ms), ...GOOD_AIR })));
    await server.pass(MINUTE);
    expect((await device.alerts())[0].message).not.toContain('clock');
  });

  it('gets its window to return after an outage, which is recorded, but only once', async () => {
    const { farm, device, report, open } = await addHouse(server, PROMPT);
    const returning = await farm.addDevice(PROMPT);
    await report();
    await returning.send();
    const silent_since = server.clock.iso();
    await server.restart(HOUR);
    expect([(await device.latest()).online, await open()]).toEqual([false, []]);
    const { alerts } = await farm.get('/sensor-alerts');
    expect(alerts).toMatchObject([{ alert_type: 'system_error', details: { silent_since } }]);

    await server.restart(40 * SECOND);
    await returning.send();
    await server.pass(20 * SECOND - 1);
    expect(await open()).toEqual([]);
    await server.pass(1);
    const { alarms } = await farm.summary();
    expect(alarms.map(({ device_id }: Json) => device_id)).toEqual([device.deviceId]);
  });

  it('keeps its one alarm over a quick restart, which is no outage', async () => {
    const { farm, report } = await addHouse(server, PROMPT);
    await report();
    await server.pass(MINUTE);
    const { alerts } = await farm.get('/sensor-alerts');
    await server.restart(5 * SECOND);
    await server.pass(HOUR);
    expect((await farm.get('/sensor-alerts')).alerts).toEqual(alerts);
  });
});
