import { expect, it } from 'vitest';
import type { Json, TestDevice } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, DAY, expectError, HOUR, MINUTE, PROMPT, SECOND } from '../../../support/house';

const probes = (values: Record<string, number | null>) => ({
  sensors: Object.fromEntries(
    Object.entries(values).map(([key, temperature]) => [key, { temperature }]),
  ),
});

async function sensorOf(device: TestDevice, key: string) {
  const { sensors } = await device.house();
  return sensors.find((sensor: Json) => sensor.key === key && sensor.device_id === device.deviceId);
}

const temperatureOf = async (device: TestDevice) => (await device.house()).values.temperature;

describeServer('a house with several probes', (server) => {
  it('has their mean while all are inside, and otherwise the worst', async () => {
    const { device, sendOnly } = await addHouse(server);
    await sendOnly(probes({ door: 24, middle: 25, far: 29 }));
    expect(await temperatureOf(device)).toMatchObject({
      value: 26,
      min: 24,
      max: 29,
      status: 'normal',
    });
    await sendOnly(probes({ door: 24, middle: 25, far: 38 }));
    expect(await temperatureOf(device)).toMatchObject({ value: 38, status: 'high' });
    expect(await device.latest()).toMatchObject({
      temperature: 38,
      statuses: { temperature: 'high' },
    });

    const row = (await device.readings()).at(-1);
    expect(row.temperature).toBe(29);
    expect(Object.fromEntries(row.sensors.map(({ key, value }: Json) => [key, value]))).toEqual({
      door: 24,
      middle: 25,
      far: 38,
    });
  });

  it('is filtered, charted and exported by its probes, and not by their mean', async () => {
    const { farm, device, sendOnly } = await addHouse(server);
    await sendOnly({ ...probes({ a: 22, b: 22, '=c': 37 }), mains: true });
    expect(await farm.get('/readings?status=optimal')).toEqual([]);
    expect(await farm.get('/readings?status=critical')).toMatchObject([{ temperature: 27 }]);
    for (const interval of ['minute', 'hour']) {
      const range = `startDate=${server.clock.iso(-DAY)}&endDate=${server.clock.iso(DAY)}`;
      const { readings } = await farm.get(`${device.path}/readings?interval=${interval}&${range}`);
      expect(readings).toMatchObject([
        { temperature: 27, temperature_min: 22, temperature_max: 37 },
      ]);
    }
    const csv = await farm.get(`/readings/export.csv?by=sensor&house_id=${device.houseId}`);
    const cells = csv
      .trim()
      .split('\r\n')
      .map((line: string) => line.split(',').slice(1, -1).join());
    expect(cells).toEqual([
      'Sensor,Label,Metric,Value,Unit',
      "'=c,,temperature,37,°C",
      'a,,temperature,22,°C',
      'b,,temperature,22,°C',
      'mains,,mains,1,',
    ]);
  });

  it('has one alarm, which names its probes and ends when each of them is back', async () => {
    const { farm, device, sendOnly, open } = await addHouse(server, { name: 'House 3' });
    await sendOnly(probes({ a: 29.9, b: 25, c: 25 }));
    await farm.put(`/sensors/${(await sensorOf(device, 'c')).id}`, { label: 'far end' });
    await sendOnly(probes({ a: 29.9, b: 25, c: 38.9 }));
    const [alert] = await device.alerts();
    expect(alert).toMatchObject({
      house_id: device.houseId,
      value: 38.9,
      sensors: [{ label: 'far end', value: 38.9 }],
    });
    expect(alert.message).toMatch(/^House 3, far end: Temperature too high. Reached 38.9/);

    await sendOnly(probes({ a: 29.9, b: 32, c: 25 }));
    expect(
      (await device.alerts()).map(({ sensors }) => sensors.map(({ label }: Json) => label)),
    ).toEqual([['far end', 'b']]);
    // A probe that never passed the limit does not hold the alarm, however near it is.
    await sendOnly(probes({ a: 29.9, b: 25, c: 25 }));
    expect(await open()).toEqual([]);
  });

  it('keeps the alarm of a probe that dies while hot, until a person takes it out of use', async () => {
    const { farm, device, sendOnly, open } = await addHouse(server, PROMPT);
    await sendOnly(probes({ hot: 36.2, cool: 23.4 }));
    for (let sent = 0; sent < 8; sent += 1) await sendOnly(probes({ cool: 23.4 }));
    expect(await open()).toEqual(['sensor_malfunction', 'temperature_high']);
    expect(await temperatureOf(device)).toMatchObject({ value: 23.4, status: 'suspect' });
    // The other probe still watches the house.
    expect((await device.alerts())[0]).toMatchObject({
      severity: 'warning',
      sensors: [{ label: 'hot' }],
    });

    await farm.put(`/sensors/${(await sensorOf(device, 'hot')).id}`, { use: 'off' });
    expect(await open()).toEqual([]);
    expect((await temperatureOf(device)).status).toBe('normal');
  });

  it('raises nothing for a channel that has never had a probe, or that is only recorded', async () => {
    const { farm, device, sendOnly, open } = await addHouse(server);
    await sendOnly(probes({ air: 25, spare: -127, attic: 25 }));
    await farm.put(`/sensors/${(await sensorOf(device, 'attic')).id}`, {
      use: 'record',
      offset: -1,
    });
    for (let sent = 0; sent < 4; sent += 1)
      await sendOnly(probes({ air: 25, spare: -127, attic: 45 }));
    expect(await open()).toEqual([]);
    expect(await temperatureOf(device)).toMatchObject({ value: 25, status: 'normal' });
    expect((await sensorOf(device, 'spare')).status).toBe('not_connected');
    expect(await sensorOf(device, 'attic')).toMatchObject({ value: 44, status: 'none' });
    expect((await device.readings()).at(-1).temperature).toBe(25);
  });

  it('takes a probe whatever its place is called, and no setting for one', async () => {
    const { device, sendOnly, open } = await addHouse(server);
    await sendOnly({
      temp_front: 25,
      temp_fan_end: 38.9,
      temp_brooder: 25,
      temp_mode: 2,
      temp_interval: 60,
    });
    expect((await device.house()).sensors.map(({ key }: Json) => key).sort()).toEqual([
      'temp_brooder',
      'temp_fan_end',
      'temp_front',
    ]);
    expect(await open()).toEqual(['temperature_high']);
  });

  it('announces a sensor that appears later, until someone saves it', async () => {
    const { farm, device, sendOnly } = await addHouse(server);
    await sendOnly(probes({ first: 25 }));
    await sendOnly(probes({ first: 25, second: 25 }), HOUR);
    expect((await device.house()).sensors.map(({ is_new }: Json) => is_new)).toEqual([false, true]);
    const { sensor } = await farm.put(`/sensors/${(await sensorOf(device, 'second')).id}`, {});
    expect(sensor.is_new).toBe(false);
  });

  it('charts the mean, the spread and each probe, from rows and from roll-ups alike', async () => {
    const { farm, device } = await addHouse(server);
    const start = Math.floor(server.clock.now() / HOUR) * HOUR - 2 * HOUR;
    await device.sendHistory([
      { timestamp: start, ...probes({ a: 20 }) },
      { timestamp: start + SECOND, ...probes({ a: 22 }) },
    ]);
    // It comes late to a row that is there.
    await device.sendHistory([{ timestamp: start, ...probes({ b: 30 }) }]);
    for (const interval of ['minute', 'hour']) {
      const series = await farm.get(`/houses/${device.houseId}/series?interval=${interval}`);
      expect(series.house).toMatchObject([{ mean: 25.5, min: 20, max: 30 }]);
      expect(series.sensors).toMatchObject([
        { label: 'a', points: [{ mean: 21 }] },
        { label: 'b', points: [{ mean: 30 }] },
      ]);
    }
    expect((await farm.get('/stats')).temperature).toMatchObject({ count: 2, mean: 23.5 });
  });
});

describeServer('a house with several devices', (server) => {
  it('has one alarm when they all report heat at once, and an outside one has none', async () => {
    const farm = await server.addFarm();
    const { house } = await farm.post('/houses', { name: 'House 1' });
    const devices = [];
    for (const name of ['North', 'South', 'Middle'])
      devices.push(await farm.addDevice({ name, house_id: house.id }));
    const outside = await farm.addDevice({ name: 'Outside' });
    await Promise.all([
      ...devices.map((device) => device.send({ temperature: 36 })),
      outside.send({ temperature: 5 }),
    ]);
    const { alarms, houses } = await farm.summary();
    expect(alarms).toMatchObject([{ alert_type: 'temperature_high', house_id: house.id }]);
    expect(alarms[0].sensors.map(({ label }: Json) => label).sort()).toEqual([
      'Middle',
      'North',
      'South',
    ]);
    expect(houses).toMatchObject([
      { name: 'House 1' },
      { sensors: [{ use: 'outside', value: 5 }] },
    ]);
    expect((await farm.get('/houses')).houses).toEqual(houses);
  });

  it('shares its limits and mode with them', async () => {
    const { farm, device } = await addHouse(server);
    const other = await farm.addDevice({ house_id: device.houseId });
    await farm.put(`${other.path}/settings`, { temperatureHigh: 34, offlineAfterSeconds: 600 });
    await farm.put(`/houses/${device.houseId}/mode`, { mode: 'empty' });
    expect(await device.latest()).toMatchObject({
      mode: 'empty',
      settings: { temperatureHigh: 34, offlineAfterSeconds: null },
    });
    expect((await farm.get(`/houses/${device.houseId}/settings`)).data.temperatureHigh).toBe(34);
  });

  it("does not let one device's key load another's history", async () => {
    const { farm, device } = await addHouse(server);
    const other = await farm.addDevice({ house_id: device.houseId });
    const body = [{ timestamp: server.clock.iso(-HOUR), temperature: 25 }];
    expectError(
      await other.call('POST', `${device.path}/history`, { body }),
      404,
      'device_not_found',
    );
  });
});

describeServer('a device that moves', (server) => {
  it('leaves its past with the house, and widens no token', async () => {
    const { farm, device, sendOnly } = await addHouse(server);
    const other = await farm.addDevice();
    const [ofOld, ofNew] = [
      await farm.addToken({ devices: [device.id] }),
      await farm.addToken({ devices: [other.id] }),
    ];
    await sendOnly({ temperature: 22 });
    await farm.put(device.path, { house_id: other.houseId });
    await sendOnly({ temperature: 27 });

    const seen = async (caller: Json, path: string) => {
      const answer = await caller.get(path);
      return (answer.readings ?? answer).map(({ temperature }: Json) => temperature);
    };
    expect(await seen(farm, `/houses/${device.houseId}/readings`)).toEqual([22]);
    expect(await seen(farm, `/houses/${other.houseId}/readings`)).toEqual([27]);
    expect(await seen(farm, '/readings')).toEqual([27, 22]);
    expect(await seen(ofOld, '/readings')).toEqual([22]);
    expect(await seen(ofNew, `${device.path}/readings`)).toEqual([27]);
    expect((await ofOld.get('/dashboard/summary')).latest_readings).toEqual([]);
    expect((await farm.summary()).houses.map(({ id }: Json) => id)).toEqual([other.houseId]);
  });

  it('takes its own alarms along, and is judged by its new house', async () => {
    const { farm, device, sendOnly, open } = await addHouse(server, PROMPT);
    const warm = await farm.addDevice({ settings: { temperatureHigh: 40 } });
    await sendOnly({ temperature: 35 });
    await server.pass(2 * MINUTE);
    await farm.put(device.path, { house_id: warm.houseId });
    expect((await farm.summary()).alarms).toMatchObject([
      { alert_type: 'device_offline', house_id: warm.houseId },
    ]);
    await sendOnly({ temperature: 35 });
    expect(await open()).toEqual([]);

    // What it measured there says nothing of the next house.
    await farm.put(device.path, { house_id: null });
    expect([await open(), (await temperatureOf(device)).status]).toEqual([[], 'stale']);
    await sendOnly({ temperature: 35 });
    expect(await open()).toEqual(['temperature_high']);

    const { limits } = await farm.get(`${device.path}/readings?interval=minute`);
    expect(limits.map(({ temperatureHigh }: Json) => temperatureHigh)).toEqual([30, 40, 30]);
  });

  it("cannot go into another farm's house, and a house with a device cannot be deleted", async () => {
    const [{ farm, device }, stranger] = [await addHouse(server), await addHouse(server)];
    const body = { house_id: stranger.device.houseId };
    expectError(await farm.call('PUT', device.path, { body }), 404, 'house_not_found');
    expectError(await farm.call('DELETE', `/houses/${device.houseId}`), 409, 'house_in_use');
    await farm.delete(device.path);
    await farm.delete(`/houses/${device.houseId}`);
    expect((await farm.get('/houses?all=true')).houses).toEqual([]);
  });
});

describeServer('a unit that is replaced', (server) => {
  it('keeps its house, history, labels and open alarm, and its old key dies', async () => {
    const { farm, device, sendOnly, open } = await addHouse(server, {
      settings: { temperatureHigh: 33 },
    });
    await sendOnly(probes({ door: 24, '28-AA': 36 }));
    const far = await sensorOf(device, '28-AA');
    await farm.put(`/sensors/${far.id}`, { label: 'far end' });
    const { device_serial } = await server.addSerial();
    expectError(
      await farm.call('PUT', device.path, { body: { device_serial } }),
      400,
      'invalid_input',
      /replace/,
    );

    const answer = await farm.post(`${device.path}/replace`, { device_serial });
    expect(answer.device).toMatchObject({
      id: device.id,
      house_id: device.houseId,
      device_serial,
      reading_count: 1,
    });
    expect((await device.call('POST', '/ingest', { body: { temperature: 25 } })).status).toBe(401);
    expect(await open()).toEqual(['temperature_high']);

    server.clock.advance(SECOND);
    const { device_key } = await farm.post(`${device.path}/key`);
    await server.as(device_key).post('/ingest', probes({ '28-BB': 31, door: 24 }));
    expect(await sensorOf(device, '28-BB')).toMatchObject({
      id: far.id,
      label: 'far end',
      value: 31,
    });
    expect(await open()).toEqual([]);
  });
});
