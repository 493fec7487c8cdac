import { once } from 'node:events';
import { connect } from 'node:net';
import fc from 'fast-check';
import { generate, type Packet, parser } from 'mqtt-packet';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import type { Json } from '../../../support/api';
import { describeEachDatabase } from '../../../support/both-databases';
import { spoilDevice } from '../../../support/database';
import { addHouse, HOUR } from '../../../support/house';
import { hasMosquitto, mosquittoPub } from '../../../support/mosquitto';
import { connectDevice, SOON } from '../../../support/mqtt-device';
import { senderSamples, TASMOTA } from '../../../support/sender-samples';
import { startTestServer, type TestServer } from '../../../support/test-server';
import { mangledMessages } from '../ingest/mangled-messages';

describeEachDatabase('the built-in broker', (newDatabase) => {
  let server: TestServer;
  let port: number;
  beforeAll(async () => {
    const databaseUrl = await newDatabase();
    server = await startTestServer({
      databaseUrl,
      mqttPort: 0,
      logLevel: 'fatal',
      frozenAt: Date.UTC(2026, 5, 10),
    });
    port = server.mqttPort ?? 0;
  });
  afterAll(() => server?.close());

  /** A client that writes these packets at once, without waiting for any answer. */
  function sendRaw(username: string, packets: Packet[], keepalive = 0) {
    const socket = connect(port, '127.0.0.1').on('error', () => {});
    onTestFinished(() => void socket.destroy());
    const answers: string[] = [];
    const reader = parser().on('packet', ({ cmd, messageId }) =>
      answers.push(`${cmd} ${messageId ?? ''}`.trim()),
    );
    socket.on('data', (chunk) => reader.parse(chunk));
    const all: Packet[] = [{ cmd: 'connect', clientId: 'raw', username, keepalive }, ...packets];
    socket.write(Buffer.concat(all.map((packet) => generate(packet))));
    return { socket, answers };
  }

  const reading = (qos: 0 | 1 | 2, messageId: number, co2: number, topic = 'barn'): Packet => {
    const payload = JSON.stringify({ co2, timestamp: server.clock.iso(messageId - 100) });
    return { cmd: 'publish', topic, payload, qos, messageId, dup: false, retain: false };
  };

  it.skipIf(!hasMosquitto)('has stored each format by the time it acknowledges it', async () => {
    const farm = await server.addFarm();
    const samples = senderSamples(server.clock.now());
    for (const [place, { format, topic, body, values }] of samples.entries()) {
      const device = await farm.addDevice();
      const version = ['5', '311', '31'][place % 3] ?? '';
      await mosquittoPub(port, topic, body, '-u', device.key, '-r', '-V', version);
      expect(await device.latest(), format).toMatchObject({ online: true, ...values });
    }
    await expect(mosquittoPub(port, 'barn', '1', '-u', 'fcd_wrong')).rejects.toThrow(/not authori/);
    await expect(mosquittoPub(port, 'barn', '1')).rejects.toThrow(/not authori/);
    await expect(mosquittoPub(port, 'barn', '1', '-V', '5')).rejects.toThrow(/Not authorized/);
  });

  it("serves ThingsBoard's client in MQTT 5: its limits, a reading and a command", async () => {
    const { farm, device } = await addHouse(server);
    const options = { username: device.key, protocolVersion: 5, clientId: '' } as const;
    const rpc = 'v1/devices/me/rpc';
    const { client, heard } = await connectDevice(
      port,
      options,
      `${rpc}/request/+`,
      `${rpc}/response/+`,
    );
    expect(client.connackPacket?.properties?.assignedClientIdentifier).toMatch(/\w/);
    await client.publishAsync(`${rpc}/request/1`, '{"method":"getSessionLimits"}', { qos: 1 });
    expect(heard).toEqual([expect.stringMatching(/rpc\/response\/1 .*"rateLimits"/)]);

    const properties = { contentType: 'application/json', userProperties: { barn: '1' } };
    await client.publishAsync('v1/devices/me/telemetry', '{"co2":700}', { qos: 2, properties });
    expect(await device.readings()).toMatchObject([{ co2: 700 }]);
    await farm.post(`${device.path}/restart`);
    await expect.poll(() => heard[1], SOON).toMatch(/request\/\d+ {"method":"restart"/);
    await client.unsubscribeAsync(`${rpc}/request/+`);
  });

  it('stores what a device sends in one breath, and a QoS 2 repeat only once', async () => {
    const { device } = await addHouse(server);
    const { socket, answers } = sendRaw(device.key, [
      reading(1, 1, 601),
      reading(2, 2, 602),
      reading(2, 2, 699, 'other'),
      reading(0, 3, 603),
      { cmd: 'disconnect' },
    ]);
    await once(socket, 'close');
    expect(answers).toEqual(['connack', 'puback 1', 'pubrec 2', 'pubrec 2']);
    expect((await device.readings()).map(({ co2 }) => co2)).toEqual([601, 602, 603]);
  });

  it('ends a connection that falls silent, is replaced, or breaks the protocol', async () => {
    const { farm, device } = await addHouse(server);
    const silent = once(sendRaw((await farm.addDevice()).key, [], 1).socket, 'close');
    const replaced = sendRaw(device.key, []);
    await expect.poll(() => replaced.answers, SOON).toEqual(['connack']);
    const wrong = sendRaw(device.key, [reading(1, 1, 601, 'barn/#'), reading(1, 2, 602)]);
    await Promise.all([silent, once(replaced.socket, 'close'), once(wrong.socket, 'close')]);
    expect([wrong.answers, await device.readings()]).toEqual([['connack'], []]);
  });

  it.for([4, 5] as const)(
    'acknowledges nothing unstored, in version %d',
    async (protocolVersion) => {
      const { device } = await addHouse(server);
      const { client } = await connectDevice(port, { username: device.key, protocolVersion });
      await spoilDevice(server, device, true);
      const packets: string[] = [];
      client.on('packetreceive', ({ cmd }) => packets.push(cmd));
      client.publish('barn', '{"co2":600}', { qos: 1 });
      await expect.poll(() => client.connected, SOON).toBe(false);
      expect([packets, await device.readings()]).toEqual([[], []]);
      await spoilDevice(server, device, false);
    },
  );

  it('takes no keep-alive, will or chatter for a sign of life, and replays nothing', async () => {
    const { device } = await addHouse(server);
    const topic = 'barn/sensor/temperature/state';
    const options = { username: device.key, will: { topic, payload: Buffer.from('26') } };
    const first = await connectDevice(port, options);
    await first.client.publishAsync(topic, '25', { qos: 1, retain: true });
    await server.pass(2 * HOUR);
    first.client.stream.destroy();

    const { client, heard } = await connectDevice(port, options, '#');
    client.sendPing();
    await client.publishAsync('tele/barn/LWT', 'Online', { qos: 1 });
    expect([heard, (await device.latest()).connection]).toEqual([[], 'offline']);
    expect(await device.readings()).toHaveLength(1);
  });

  it('restarts a device once though it reconnects three times, and no other hears a word', async () => {
    const { farm, device } = await addHouse(server);
    const session = { clientId: 'DVES_1', clean: false };
    const neighbour = await farm.addDevice();
    const other = await connectDevice(port, { ...session, username: neighbour.key }, '#', '$SYS/#');
    await farm.post(`${device.path}/restart`);

    const all: string[][] = [];
    for (let round = 0; round < 4; round += 1) {
      const { client, heard } = await connectDevice(
        port,
        { ...session, username: device.key },
        'cmnd/barn/#',
      );
      all.push(heard);
      await expect.poll(() => all.flat(), SOON).not.toEqual([]);
      await client.publishAsync('tele/barn/SENSOR', JSON.stringify(TASMOTA), { qos: 1 });
      await client.endAsync();
    }
    // The neighbour's own command shows that it was listening, and that another round has passed.
    const { command } = await farm.post(`${neighbour.path}/reset-scd41`);
    await expect
      .poll(() => other.heard, SOON)
      .toEqual([`commands {"id":"${command.id}","type":"reset-scd41"}`]);
    expect(all.flat()).toEqual(['cmnd/barn/Restart 1']);
    expect((await device.send()).commands).toEqual([]);
  });

  it('cuts off a device whose key is replaced, or that is deleted', async () => {
    const { farm, device } = await addHouse(server);
    const deleted = await farm.addDevice();
    const { client } = await connectDevice(port, { username: device.key });
    const idle = await connectDevice(port, { username: 'barn', password: deleted.key });
    await farm.post(`${device.path}/key`);
    client.publish('barn', '{"co2":600}');
    await farm.delete(deleted.path);
    await expect.poll(() => client.connected || idle.client.connected, SOON).toBe(false);
    expect(await device.readings()).toEqual([]);
  });

  it('acknowledges mangled messages, drops a huge one unread, and goes on', async () => {
    const { farm, device } = await addHouse(server);
    const { client } = await connectDevice(port, { username: device.key });
    const messages = fc.sample(mangledMessages(server.clock.now()), { seed: 8, numRuns: 100 });
    await Promise.all(
      messages.map(({ topic, text }) => client.publishAsync(topic, text, { qos: 1 })),
    );

    // A header that announces 200 MB, from a device and from a stranger.
    const announcement = (type: number) => Buffer.from([type, 0x80, 0x80, 0x80, 0x64]);
    client.stream.write(announcement(0x30));
    const stranger = connect(port, '127.0.0.1').resume();
    stranger.write(announcement(0x10));
    await once(stranger, 'close');
    const newest = async (): Promise<Json> =>
      (await farm.get(`${device.path}/messages`)).messages[0];
    await expect.poll(newest, SOON).toMatchObject({ problems: [{ code: 'too_large' }] });
  });
});
