import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import type { Json, TestDevice } from '../../../support/api';
import { describeEachDatabase } from '../../../support/both-databases';
import { spoilDevice } from '../../../support/database';
import { addHouse, expectError, HOUR, SECOND } from '../../../support/house';
import {
  hasMosquitto,
  type Mosquitto,
  mosquittoPub,
  startMosquitto,
} from '../../../support/mosquitto';
import { connectDevice, SOON } from '../../../support/mqtt-device';
import { senderSamples, TASMOTA } from '../../../support/sender-samples';
import { startTestServer, type TestServer } from '../../../support/test-server';

const START = { frozenAt: Date.UTC(2026, 5, 10) };

async function untilListening(server: TestServer) {
  const admin = await server.admin();
  const deaf = async () =>
    (await admin.get('/admin/mqtt')).bindings.filter((each: Json) => !each.listening);
  await expect.poll(deaf, SOON).toEqual([]);
}

describe.skipIf(!hasMosquitto)('with a real Mosquitto', { timeout: 60_000 }, () => {
  describeEachDatabase('an outside broker', (newDatabase) => {
    let broker: Mosquitto;
    let server: TestServer;
    beforeAll(async () => {
      broker = await startMosquitto();
      server = await startTestServer({
        ...START,
        databaseUrl: await newDatabase(),
        mqttUrl: broker.url,
      });
    });
    afterAll(async () => {
      await server?.close();
      await broker?.close();
    });

    const bind = async ({ serial }: TestDevice, topic: string, more = {}) =>
      (await server.admin()).call('POST', '/admin/mqtt/bindings', {
        body: { device_serial: serial, topic, ...more },
      });
    const co2Of = async (device: TestDevice) => (await device.readings()).map(({ co2 }) => co2);

    it('brings each format to the device that its topic is bound to', async () => {
      const farm = await server.addFarm();
      const bound = [];
      for (const sample of senderSamples(server.clock.now())) {
        const device = await farm.addDevice();
        await bind(device, sample.topic.replace('scd41_co2', '+'));
        bound.push({ ...sample, device });
      }
      await untilListening(server);
      for (const { topic, body, values, device } of bound) {
        await mosquittoPub(broker.port, topic, body);
        await expect.poll(device.latest, SOON).toMatchObject({ online: true, ...values });
      }

      const late = await farm.addDevice();
      expectError(await bind(late, 'tele/#'), 409, 'topic_taken', /tele\/barn\/SENSOR/);
      expectError(await bind(late, 'a/#/b'), 400, 'invalid_input');
      await farm.delete(bound[1]?.device.path ?? '');
      expect((await bind(late, 'tele/barn/+')).status).toBe(201);
    });

    it('takes a retained discovery, and knows its unit after a restart without it', async () => {
      const { device } = await addHouse(server);
      const [stat_t, config] = ['shed/sensor/end/state', 'homeassistant/sensor/shed/end/config'];
      const said = { dev_cla: 'temperature', unit_of_meas: '°F', stat_t };
      await mosquittoPub(broker.port, config, said, '-r');
      await bind(device, 'homeassistant/+/shed/#');
      await untilListening(server);
      await bind(device, 'shed/#');
      await untilListening(server);
      await mosquittoPub(broker.port, stat_t, '75.2');
      await expect.poll(device.latest, SOON).toMatchObject({ temperature: 24 });

      await mosquittoPub(broker.port, config, {}, '-r');
      await server.restart(SECOND);
      await untilListening(server);
      await mosquittoPub(broker.port, stat_t, '77');
      await expect.poll(device.latest, SOON).toMatchObject({ temperature: 25 });
    });

    it('loses and doubles no timed reading when it is restarted in mid-stream', async () => {
      const { device } = await addHouse(server);
      await bind(device, 'stream', { has_time: true });
      await untilListening(server);
      const { client } = await connectDevice(broker.port, { reconnectPeriod: 50 });
      const sent = Array.from({ length: 200 }, (_, index) => 600 + index);
      const publish = (co2: number) => {
        const reading = { timestamp: server.clock.iso((co2 - 800) * SECOND), co2 };
        return client.publishAsync('stream', JSON.stringify(reading), { qos: 1 });
      };
      await Promise.all(sent.slice(0, 100).map(publish));
      const rest = Promise.all(sent.slice(100).map(publish));
      await broker.stop();
      await broker.start();
      await rest;
      await expect.poll(() => co2Of(device), { timeout: 50_000, interval: 200 }).toEqual(sent);
    });

    it('leaves a timed message with the broker until it can be stored', async () => {
      const { device } = await addHouse(server);
      await bind(device, 'unlucky', { has_time: true });
      await untilListening(server);
      await spoilDevice(server, device, true);
      await mosquittoPub(broker.port, 'unlucky', { ts: server.clock.now(), co2: 605 });
      const admin = await server.admin();
      const failure = async () => (await admin.get('/admin/mqtt')).outside.failure;
      await expect.poll(failure, SOON).toMatch(/JSON/);
      await spoilDevice(server, device, false);
      await expect.poll(() => co2Of(device), SOON).toEqual([605]);
    });

    it('keeps only timed messages while the server is away, and a retained one is no sign of life', async () => {
      const { farm, device: timed } = await addHouse(server);
      const untimed = await farm.addDevice();
      await bind(timed, 'away/timed', { has_time: true });
      await bind(untimed, 'away/sensor/+/state');
      await untilListening(server);
      await mosquittoPub(broker.port, 'away/sensor/co2/state', '601', '-r');
      await expect.poll(() => co2Of(untimed), SOON).toEqual([601]);

      await server.stop();
      await mosquittoPub(broker.port, 'away/sensor/co2/state', '602');
      await mosquittoPub(broker.port, 'away/timed', { co2: 603 });
      await mosquittoPub(broker.port, 'away/timed', { ts: server.clock.now(), co2: 604 }, '-r');
      server.clock.advance(2 * HOUR);
      await server.start();
      await untilListening(server);
      // A refusal is always kept, so this one shows that all before it has been dealt with.
      await mosquittoPub(broker.port, 'away/sensor/co2/state', '{last');
      const newest = async () => (await farm.get(`${untimed.path}/messages`)).messages[0].excerpt;
      await expect.poll(newest, SOON).toBe('{last');
      await expect.poll(() => co2Of(timed), SOON).toEqual([604]);
      expect(await co2Of(untimed)).toEqual([601]);
      for (const device of [timed, untimed])
        expect((await device.latest()).connection).toBe('offline');
    });

    it('restarts a Tasmota device once, when it reports, and through one of several servers', async () => {
      const { farm, device } = await addHouse(server);
      await bind(device, 'tele/hens/SENSOR');
      await untilListening(server);
      const { databaseUrl } = server;
      if (databaseUrl) {
        const peer = await startTestServer({
          ...START,
          databaseUrl,
          mqttUrl: broker.url,
          clock: server.clock.now,
        });
        onTestFinished(() => peer.close());
        await untilListening(peer);
      }
      await farm.post(`${device.path}/restart`);

      const all: string[][] = [];
      for (let round = 0; round < 4; round += 1) {
        const { client, heard } = await connectDevice(
          broker.port,
          { clientId: 'hens', clean: false },
          'cmnd/hens/#',
        );
        all.push(heard);
        await client.publishAsync('tele/hens/SENSOR', JSON.stringify(TASMOTA), { qos: 1 });
        await expect.poll(() => all.flat(), SOON).not.toEqual([]);
        await client.endAsync();
      }
      await expect.poll(async () => (await co2Of(device)).length, SOON).toBeGreaterThanOrEqual(4);
      expect([all.flat(), (await co2Of(device)).length]).toEqual([['cmnd/hens/Restart 1'], 4]);
    });
  });
});
