import { expect, it } from 'vitest';
import { GOOD_AIR } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, HOUR, MINUTE, SECOND } from '../../../support/house';

describeServer('a value that could hide the truth', (server) => {
  it.each([-46.85, -46.8, -45, -40, -50, 5])(
    'is a failure at %d °C after 35, and the heat alarm stays',
    async (temperature) => {
      const { device, report, open } = await addHouse(server);
      await report({ temperature: 35 });
      for (let sent = 0; sent < 4; sent += 1) await report({ temperature });
      expect((await device.latest()).statuses.temperature).toBe('failed');
      expect(await open()).toEqual(['sensor_malfunction', 'temperature_high']);
    },
  );

  it('is believed when a fallen temperature moves on, and whenever it rises', async () => {
    const { report, open } = await addHouse(server);
    for (const temperature of [35, 5, -127, 5]) await report({ temperature });
    expect(await open()).toEqual(['sensor_malfunction', 'temperature_high']);
    await report({ temperature: 5.1 });
    expect(await open()).toEqual(['temperature_low']);
    await report({ temperature: 60 });
    expect(await open()).toEqual(['temperature_high']);
  });

  it("fails with its dead gas sensor's zeros, in one message or in several", async () => {
    const together = await addHouse(server);
    await together.sendOnly({ co2: 0, temperature: 0, ammonia: 0 });
    const apart = await addHouse(server);
    await apart.sendOnly({ co2: 0 });
    await apart.sendOnly({ temperature: 0 });
    for (const { device, open } of [together, apart]) {
      expect((await device.latest()).statuses).toMatchObject({
        co2: 'failed',
        temperature: 'failed',
      });
      expect(await open()).toEqual([]);
    }
    expect((await together.device.latest()).statuses.ammonia).toBe('failed');
  });

  it.each([
    ['co2', 'ERR'],
    ['humidity', 'collection_err'],
    ['ammonia', { error: 3 }],
    ['co2', ''],
    ['humidity', false],
  ])('fails only %s when it is %j, and says why', async (metric, sent) => {
    const { farm, device, sendOnly, open } = await addHouse(server);
    await sendOnly({ temperature: 42, [metric]: sent });
    expect(await open()).toEqual(['temperature_high']);
    expect((await device.latest()).statuses[metric]).toBe('failed');
    expect((await farm.get(`${device.path}/messages`)).messages).toMatchObject([
      { outcome: 'stored', problems: [{ code: 'not_a_number', detail: metric }] },
    ]);
  });

  it('costs a lone reading nothing when its time cannot be read', async () => {
    const { sendOnly, open } = await addHouse(server);
    await sendOnly({ temperature: '41,5', timestamp: '10/06/2026 12:00' });
    expect(await open()).toEqual(['temperature_high']);
  });

  it('is 100 % up to 105 %', async () => {
    const { device, report, open } = await addHouse(server);
    await report({ humidity: 101.7 });
    expect(await device.latest()).toMatchObject({ humidity: 100, statuses: { humidity: 'high' } });
    expect(await device.readings()).toMatchObject([{ humidity: 100, raw: { humidity: 101.7 } }]);
    expect(await open()).toEqual(['humidity_high']);
  });

  async function afterHours(hours: number, valuesAt: (step: number) => object) {
    const house = await addHouse(server);
    const steps = hours * 12;
    await house.device.send(
      Array.from({ length: steps + 1 }, (_, step) => ({
        timestamp: server.clock.iso((step - steps) * 5 * MINUTE),
        ...valuesAt(step),
      })),
    );
    return house;
  }

  it('is stuck in any gauge', async () => {
    const still = { humidity: 55.53, co2: 812, ammonia: 4.27 };
    const { farm, device } = await afterHours(48, (step) => ({
      ...still,
      temperature: 24 + (step % 7) / 10,
    }));
    const statuses = {
      temperature: 'normal',
      humidity: 'suspect',
      co2: 'suspect',
      ammonia: 'suspect',
    };
    expect((await device.latest()).statuses).toEqual(statuses);
    expect(await device.alerts()).toMatchObject([
      { issues: '["HUM: SUSPICIOUS","CO2: SUSPICIOUS","NH3: SUSPICIOUS"]' },
    ]);
    expect((await farm.get(`${device.path}/sensor-health`)).latest_health_score).toBeLessThan(75);
  });

  it('is stuck behind rounding noise', async () => {
    const { device } = await afterHours(3, (step) => ({ temperature: step % 2 ? 24.3 : 24.30001 }));
    expect((await device.latest()).statuses.temperature).toBe('suspect');
  });

  it('is not stuck at no ammonia, or in saturated air', async () => {
    const { device } = await afterHours(48, () => ({ humidity: 99, ammonia: 0 }));
    expect((await device.latest()).faults).toEqual({});
  });
});

describeServer('a time that could hide the truth', (server) => {
  const wallClock = (ms: number) => server.clock.iso(ms).slice(0, 19).replace('T', ' ');

  it.each([
    ['America/Chicago', -5],
    ['Asia/Kolkata', 5.5],
  ])('is on the wall clock of %s when only that makes it current', async (timezone, hours) => {
    const { farm, device, open } = await addHouse(server);
    await farm.put('/farm', { timezone });
    await device.send({ time: wallClock(hours * HOUR), temperature_C: 38 });
    expect(await open()).toEqual(['temperature_high']);

    server.clock.advance(2 * MINUTE);
    const batch = [-MINUTE, 0].map((ms) => ({
      time: wallClock(hours * HOUR + ms),
      temperature: 39,
    }));
    await device.send(batch);
    server.clock.advance(MINUTE);
    await device.send({ time: wallClock(0), temperature: 40 });
    const times = [-3, -2, -1, 0].map((minutes) => server.clock.iso(minutes * MINUTE));
    expect((await device.readings()).map(({ timestamp }) => timestamp)).toEqual(times);
  });

  it('is that of `last_seen` in a republished state', async () => {
    const { device, report, open } = await addHouse(server, {
      settings: { offlineAfterSeconds: 60 },
    });
    await report({ temperature: 35 });
    const heard = [server.clock.iso(1), server.clock.now() + 2, 3 * 3600 - 1];
    await server.pass(3 * HOUR + SECOND);
    for (const last_seen of heard) await device.send({ temperature: 24.2, battery: 80, last_seen });
    expect((await device.latest()).online).toBe(false);
    expect(await open()).toEqual(['device_offline', 'temperature_high']);
    expect(JSON.stringify(await device.alerts())).not.toContain('clock');
  });

  it.each([-SECOND, 0, 10 * SECOND])(
    'counts as its arrival when ahead, so that a reading %d ms later is newer',
    async (laterMs) => {
      const { device, open } = await addHouse(server);
      const ahead = { timestamp: server.clock.iso(40 * SECOND), temperature: 24 };
      await device.send(ahead);
      const timestamp = server.clock.iso(laterMs);
      server.clock.advance(Math.max(laterMs, 0));
      await device.send({ timestamp, temperature: 41 });
      expect(await open()).toEqual(['temperature_high']);

      server.clock.advance(45 * SECOND);
      await device.send(ahead);
      expect(await open()).toEqual(['temperature_high']);
    },
  );

  it("gives an alarm its readings' times, in a batch of two hours", async () => {
    const { device } = await addHouse(server);
    const ago = (minutes: number) => server.clock.iso(-minutes * MINUTE);
    await device.send(
      Array.from({ length: 120 }, (_, minutes) => ({
        timestamp: ago(minutes),
        ...GOOD_AIR,
        temperature: minutes > 61 && minutes <= 90 ? 35 : 25,
      })),
    );
    expect(await device.alerts()).toMatchObject([
      { alert_type: 'temperature_high', timestamp: ago(90), resolved_at: ago(61) },
    ]);
  });
});
