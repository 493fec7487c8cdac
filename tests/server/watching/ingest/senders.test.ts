import fc from 'fast-check';
import { expect, it } from 'vitest';
import { GOOD_AIR, type Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, DAY, expectError, HOUR, kindsOf, MINUTE } from '../../../support/house';
import { chirpStack, EUI, senderSamples, thingsStack } from '../../../support/sender-samples';
import { mangledMessages } from './mangled-messages';

describeServer("other makers' senders", (server) => {
  it('are understood at the one address, and a mangled message never fails the server', async () => {
    const { farm, device, sendOnly } = await addHouse(server);
    for (const { format, body, values } of senderSamples(server.clock.now())) {
      if (format === 'esphome') continue;
      const own = await farm.addDevice();
      await own.send(body);
      expect(await own.latest(), format).toMatchObject({ online: true, ...values });
    }

    await farm.get(`${device.path}/messages`);
    for (const { text } of fc.sample(mangledMessages(server.clock.now()), {
      seed: 7,
      numRuns: 100,
    })) {
      const { status } = await device.call('POST', '/ingest', { raw: text });
      expect([200, 400], text).toContain(status);
    }
    expect(await sendOnly(GOOD_AIR)).toMatchObject({ accepted: 1 });
    expect((await farm.get(`${device.path}/messages`)).messages).toHaveLength(20);
  });

  it("may put the key in the path, as ThingsBoard's do, and never get it back", async () => {
    const { farm, device } = await addHouse(server);
    const post = (path: string) =>
      server.anonymous.call('POST', `/v1/${device.key}${path}`, { body: { temp: 26 } });
    await farm.post(`${device.path}/restart`);
    expect((await post('/telemetry')).body).toMatchObject({ accepted: 1, commands: [] });

    await farm.post(`${device.path}/key`);
    const answers = [
      await post('/telemetry'),
      await post('/attributes'),
      await post('%/telemetry'),
    ];
    expect(answers.map(({ status }) => status)).toEqual([401, 404, 400]);
    expect(JSON.stringify(answers)).not.toContain(device.key);
  });

  it("reach each device by its EUI with the farm's webhook key, and no other farm's", async () => {
    const { farm, device } = await addHouse(server);
    const stranger = await addHouse(server, { device_id: EUI });
    const namedByEui = await farm.addDevice({ device_id: 'aa00000000000001' });
    const webhook = server.as((await farm.post('/lorawan/key')).key);
    const uplink = thingsStack({ co2: 700 }, server.clock.iso());

    expect(await webhook.post('/ingest', uplink)).toMatchObject({
      accepted: 0,
      rejected: [{ index: 0 }],
    });
    expect(await farm.get(`${device.path}/connection`)).toMatchObject({ unknown_eui: EUI });
    const saved = await farm.put(`${device.path}/connection`, { eui: '24:e1:24:13:6b:50:22:17' });
    expect(saved).toMatchObject({ eui: EUI, unknown_eui: null });
    const taken = await farm.call('PUT', `${namedByEui.path}/connection`, { body: { eui: EUI } });
    expectError(taken, 409, 'eui_taken');

    await farm.post(`${device.path}/restart`);
    expect(await webhook.post('/ingest', uplink)).toMatchObject({ accepted: 1, commands: [] });
    const other = chirpStack({ co2: 800 }, server.clock.iso(), 'AA00000000000001');
    await webhook.post('/ingest?event=up', other);
    expect((await device.send(other)).rejected[0].message).toMatch(/another device/);
    const shown = await Promise.all(
      [device, namedByEui, stranger.device].map((each) => each.latest()),
    );
    expect(shown.map(({ co2 }) => co2 ?? null)).toEqual([700, 800, null]);

    await farm.post('/lorawan/key');
    expectError(await webhook.call('POST', '/ingest', { body: uplink }), 401, 'invalid_token');
  });

  it('may send events with no reading, which are no error and no sign of life', async () => {
    const { farm, device } = await addHouse(server, { device_id: EUI });
    const webhook = server.as((await farm.post('/lorawan/key')).key);
    await webhook.post('/ingest?event=up', chirpStack({ co2: 700 }));
    await server.pass(HOUR);
    const status = { deviceInfo: { devEui: EUI }, time: server.clock.iso(), batteryLevel: 88 };
    for (const sender of [webhook, device]) {
      await sender.post('/ingest?event=status', status);
      await sender.post('/ingest?event=up', chirpStack({ battery: 88 }, server.clock.iso()));
    }
    expect((await device.latest()).connection).toBe('offline');
  });

  it("fill the chart with a day's backlog, keep the newest on the card, and wake nobody", async () => {
    const { farm, device, report } = await addHouse(server);
    await report();
    server.clock.advance(DAY);
    const owner = await server.signIn(farm.username);
    await server.pass(0);
    await device.send({ ...GOOD_AIR, temperature: 24 });
    const backlog = Array.from({ length: 1439 }, (_, index) => ({
      ts: server.clock.now() - DAY + (index + 1) * MINUTE,
      values: { temperature: index < 600 ? 38 + (index % 2) : 25 + (index % 2) },
    }));
    expect(await device.send(backlog)).toMatchObject({ accepted: 1439 });

    const range = `startDate=${server.clock.iso(-DAY)}&endDate=${server.clock.iso()}`;
    const { readings } = await owner.get(`${device.path}/readings?interval=hour&${range}`);
    expect(readings).toHaveLength(25);
    expect(readings[2].temperature_max).toBe(39);
    const { latest_readings, alarms } = await owner.get('/dashboard/summary');
    expect([latest_readings[0].temperature, alarms]).toEqual([24, []]);
    expect(kindsOf((await owner.get('/sensor-alerts')).alerts)).toEqual(['device_offline']);
  });
});

describeServer("a device's connection", (server) => {
  it('keeps its first and its faulty messages, and good ones only while they are watched', async () => {
    const { farm, device, sendOnly } = await addHouse(server);
    const heard = async (): Promise<Json[]> => (await farm.get(`${device.path}/messages`)).messages;
    await sendOnly({ co2: 601 });
    await sendOnly({ co2: 602 });
    await device.call('POST', '/ingest', { body: { co2: 'high', key: device.key } });
    await device.call('POST', '/ingest', { raw: ' '.repeat(2 ** 21 + 1) }).catch(() => null);
    expect(await heard()).toMatchObject([
      { outcome: 'refused', problems: [{ code: 'too_large' }] },
      {
        outcome: 'stored',
        problems: [{ code: 'not_a_number', detail: 'co2' }],
        excerpt: '{"co2":"high","key":"fcd_…"}',
      },
      { outcome: 'stored', newest: { values: { co2: { value: 601 } } } },
    ]);

    await sendOnly({ co2: 603, snr: -7 });
    await sendOnly({ co2: 604 }, 2 * MINUTE);
    expect((await heard())[0]).toMatchObject({
      excerpt: '{"co2":603,"snr":-7}',
      unused: ['snr'],
    });
  });

  it('adds an offset to good live values, keeps what was sent, and hides no failure', async () => {
    const { farm, device, sendOnly, open } = await addHouse(server);
    const path = `${device.path}/connection`;
    await farm.put(path, { offsets: { temperature: 0.7, humidity: 3 } });
    await farm.put(path, { offsets: { co2: 100 } });
    await sendOnly({ temperature: 85, humidity: 0, co2: 0 });
    await sendOnly({ temperature: 84.3, humidity: 99 });
    await sendOnly({ temperature: 29.5 });
    await sendOnly({ temperature: 29.6, humidity: 50, co2: 300 });
    await device.sendHistory([{ timestamp: server.clock.iso(1), temperature: 25 }]);
    expect(await device.readings()).toMatchObject([
      { temperature: null, humidity: null, co2: null },
      { temperature: 85, humidity: 100 },
      { temperature: null, raw: { temperature: 29.5 } },
      { temperature: 30.3, co2: 400, raw: { temperature: 29.6, humidity: 50, co2: 300 } },
      { temperature: 25 },
    ]);
    expect([await open(), (await device.latest()).faults]).toEqual([['temperature_high'], {}]);
    const tooFar = await farm.call('PUT', path, { body: { offsets: { temperature: 11 } } });
    expectError(tooFar, 400, 'invalid_input', /offsets.temperature/);
  });

  it('may have a generated serial: for an admin, and for others once an admin allows it', async () => {
    const [admin, farm, other] = [
      await server.admin(),
      await server.addFarm(),
      await server.addFarm(),
    ];
    expectError(await farm.call('POST', '/own-sensors/serial'), 403, 'own_sensors_closed');
    await server.addDevice(admin, await admin.post('/own-sensors/serial'));

    await admin.put('/admin/own-sensors', { for_everyone: true });
    const serial = await farm.post('/own-sensors/serial');
    expect(await farm.post('/own-sensors/serial')).toEqual(serial);
    await expect(other.addDevice(serial)).rejects.toThrow('invalid_serial');
    await farm.addDevice(serial);
    expect(await farm.post('/own-sensors/serial')).not.toEqual(serial);
  });
});
