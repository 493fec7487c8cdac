import { expect, test } from 'vitest';
import { type Json, movingAir } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, expectError, HOUR, MINUTE } from '../../../support/house';

describeServer('sensor health', (server) => {
  async function addWatchedHouse() {
    const house = await addHouse(server, { name: 'House 1', location: 'North' });
    const health = () => house.farm.get(`${house.device.path}/sensor-health`);
    return {
      ...house,
      health,
      issues: async () =>
        (await health()).issues.map(
          (issue: Json) => `${issue.sensor} ${issue.status} ${issue.severity}`,
        ),
      /** Lets the minutes pass, with a reading in each. The values move unless they are given. */
      async live(minutes: number, valuesAt: (minute: number) => object = () => ({})) {
        const readings = Array.from({ length: minutes }, (_, minute) => ({
          timestamp: server.clock.iso((minute + 1) * MINUTE),
          ...movingAir(minute),
          ...valuesAt(minute),
        }));
        server.clock.advance(minutes * MINUTE);
        await house.device.send(readings);
      },
    };
  }

  test('a failed pressure sensor or outside probe is an issue, though the air is well measured', async () => {
    const { health, live, issues } = await addWatchedHouse();
    await live(5, (minute) => ({ static_pressure: 20 + minute, outside_temperature: 9 + minute }));
    expect(await issues()).toEqual([]);
    await live(1, () => ({ static_pressure: null, outside_temperature: -127 }));
    expect(await issues()).toEqual(['TEMP FAIL warning', 'PRESSURE FAIL warning']);
    expect(await health()).toMatchObject({ health_status: 'fair' });
  });

  test('an issue names its probes, and one fault does not hide another', async () => {
    const { health, live } = await addWatchedHouse();
    const probes = (north: number, south: number, far: number) => () => ({
      sensors: {
        north: { temperature: north },
        south: { temperature: south },
        far: { temperature: far },
      },
    });
    await live(2, probes(25, 26, 27));
    await live(3, probes(-127, 150, -127));
    expect((await health()).issues).toMatchObject([
      { sensor: 'TEMP', status: 'FAIL', severity: 'critical', labels: ['far', 'north'] },
      { sensor: 'TEMP', status: 'OUT_OF_RANGE', labels: ['south'] },
    ]);
  });

  test.for([{ water: 120, mains: true }, { outside_temperature: 9 }])(
    'a device that sends only %o scores 100, and 0 when silent',
    async (values) => {
      const { device, health } = await addWatchedHouse();
      await device.send(values);
      expect(await health()).toMatchObject({ latest_health_score: 100, issues: [] });
      server.clock.advance(HOUR);
      expect(await health()).toMatchObject({ latest_health_score: 0 });
    },
  );

  test('a device has no score until it calls, 100 while all is well, and 0 when silent', async () => {
    const { farm, device, health, live, issues } = await addWatchedHouse();
    expect(await health()).toMatchObject({
      health_status: 'unknown',
      latest_health_score: null,
      last_reading: null,
      issues: [],
    });

    await live(90, () => ({ ammonia: undefined }));
    expect(await health()).toMatchObject({
      id: device.id,
      device_id: device.deviceId,
      name: 'House 1',
      location: 'North',
      health_status: 'excellent',
      latest_health_score: 100,
      last_health_score: 100,
      last_reading: server.clock.iso(),
      unresolved_alerts: 0,
      issues: [],
    });
    expect(await farm.get('/devices/health')).toEqual({ devices: [await health()] });

    await server.pass(3 * MINUTE);
    expect(await health()).toMatchObject({
      health_status: 'critical',
      latest_health_score: 0,
      unresolved_alerts: 1,
      needs_reset: false,
    });
    expect(await issues()).toEqual([
      'TEMP NO_DATA critical',
      'HUM NO_DATA warning',
      'CO2 NO_DATA warning',
    ]);
  });

  test('bad air is no fault of the sensors', async () => {
    const { health, report } = await addWatchedHouse();
    await report({ temperature: 38 });
    expect(await health()).toMatchObject({ latest_health_score: 100, unresolved_alerts: 1 });
  });

  test("a device counts its own alarms, and its house's for what it measures", async () => {
    const { farm, device, health, report } = await addWatchedHouse();
    const meter = await farm.addDevice({ house_id: device.houseId });
    const counts = async () =>
      [await health(), await farm.get(`${meter.path}/sensor-health`)].map(
        ({ unresolved_alerts }) => unresolved_alerts,
      );
    await meter.send({ water: 120, mains: true, outside_temperature: 9 });
    await report({ temperature: 38 });
    expect(await counts()).toEqual([1, 0]);
    await meter.send({ water: 121, mains: false, battery: 5 });
    expect(await counts()).toEqual([1, 2]);
  });

  test('two silent hours in five cost two fifths of the score', async () => {
    const { health, live } = await addWatchedHouse();
    await live(90);
    server.clock.advance(2 * HOUR);
    await live(90);
    const { latest_health_score: score, health_status: status } = await health();
    expect(Math.abs(score - 60)).toBeLessThanOrEqual(2);
    expect(status).toBe('fair');
  });

  test.each([
    [{ co2: 0 }, 'CO2 FAIL warning', 74],
    [{ co2: 320 }, 'CO2 SUSPICIOUS warning', 74],
    [{ humidity: 5 }, 'HUM SUSPICIOUS warning', 74],
    [{ ammonia: 4000 }, 'NH3 OUT_OF_RANGE warning', 74],
    [{ humidity: undefined }, 'HUM NO_DATA warning', 74],
    [{ temperature: -127 }, 'TEMP FAIL critical', 49],
  ])('%o after a good hour is %s', async (values, issue, score) => {
    const { health, live, issues } = await addWatchedHouse();
    await live(60);
    await live(4, () => values);
    expect(await issues()).toEqual([issue]);
    expect(await health()).toMatchObject({
      latest_health_score: score,
      needs_reset: issue.startsWith('CO2 FAIL'),
    });
  });

  test('a temperature that stands still for two hours is suspicious', async () => {
    const { live, issues } = await addWatchedHouse();
    await live(120, () => ({ temperature: 24.6 }));
    expect(await issues()).toEqual([]);
    await live(1, () => ({ temperature: 24.6 }));
    expect(await issues()).toEqual(['TEMP SUSPICIOUS critical']);
  });

  test('a device whose sensors have all failed scores 0, though it is online', async () => {
    const { health, live } = await addWatchedHouse();
    await live(60);
    await live(3, () => ({ temperature: null, humidity: null, co2: null, ammonia: null }));
    expect(await health()).toMatchObject({ connection: 'online', latest_health_score: 0 });
  });

  test('two failures are a hiccup, more are named for a day, and then forgotten', async () => {
    const { health, live, issues } = await addWatchedHouse();
    const failing = (count: number) => (minute: number) => (minute < count ? { co2: -1 } : {});
    await live(50, failing(2));
    expect(await health()).toMatchObject({ latest_health_score: 99, error_count: 2, issues: [] });
    await live(10, failing(1));
    expect((await health()).issues).toEqual([
      { sensor: 'CO2', status: 'FAIL', severity: 'info', current: false },
    ]);
    await live(40, failing(17));
    expect(await issues()).toEqual(['CO2 FAIL warning']);
    await live(23 * 60);
    await live(60);
    expect(await issues()).toEqual([]);
  });

  test('a probe that failed beside good ones is counted, and an empty socket is not', async () => {
    const { health, live, issues } = await addWatchedHouse();
    const probes = (north: boolean, late: boolean) => (minute: number) => {
      const { temperature } = movingAir(minute);
      const probe = (works: boolean) => ({ temperature: works ? temperature : -127 });
      return { sensors: { north: probe(north), late: probe(late), spare: probe(false) } };
    };
    await live(20, probes(true, false));
    await live(10, probes(true, true));
    expect(await health()).toMatchObject({ error_count: 0, issues: [] });
    await live(10, probes(false, true));
    await live(5, probes(true, true));
    // 10 of its own 45 values, though only 10 of the 115 of all three.
    expect(await issues()).toEqual(['TEMP FAIL warning']);
    expect((await health()).sensors[0]).toMatchObject({ value_count: 115, error_count: 10 });

    // It had worked before, so a day that begins with its failures counts them.
    server.clock.advance(24 * HOUR);
    await live(4, probes(false, true));
    await live(1, probes(true, true));
    expect(await health()).toMatchObject({ error_count: 4 });
  });

  test('a sensor marked not fitted counts for nothing', async () => {
    const { health, live, set } = await addWatchedHouse();
    await live(30, () => ({ ammonia: -1 }));
    await set({ notFitted: ['ammonia'] });
    expect(await health()).toMatchObject({ latest_health_score: 100, issues: [] });
  });

  test('a token sees the health of its own devices only', async () => {
    const { farm, device } = await addWatchedHouse();
    const other = await farm.addDevice();
    for (const kind of ['display', 'embed']) {
      const token = await farm.addToken({ kind, devices: [device.id] });
      expect((await token.get('/devices/health')).devices).toMatchObject([{ id: device.id }]);
      expect((await token.get(`/devices/${device.deviceId}/sensor-health`)).id).toBe(device.id);
      const refused = await token.call('GET', `${other.path}/sensor-health`);
      expectError(refused, 404, 'device_not_found');
    }
  });

  test('an empty farm has an empty list', async () => {
    expect(await (await server.addFarm()).get('/devices/health')).toEqual({ devices: [] });
  });
});
