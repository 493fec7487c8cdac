import { once } from 'node:events';
import { connect } from 'node:net';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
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

  it.skipIf(!hasMosquitto)('has stored each format by the time it acknowledges it', async () => {
    const farm = await server.addFarm();
    for (const { format, topic, body, values } of senderSamples(server.clock.now())) {
      const device = await farm.addDevice();
      await mosquittoPub(port, topic, body, '-u', device.key, '-r');
      expect(await device.latest(), format).toMatchObject({ online: true, ...values });
    }
    await expect(mosquittoPub(port, 'barn', '1', '-u', 'fcd_wrong')).rejects.toThrow(/not authori/);
    await expect(mosquittoPub(port, 'barn', '1')).rejects.toThrow(/not authori/);
  });

  it('acknowledges nothing that it could not store', async () => {
    const { device } = await addHouse(server);
    const { client } = await connectDevice(port, { username: device.key });
    await spoilDevice(server, device, true);
    const packets: string[] = [];
    client.on('packetreceive', ({ cmd }) => packets.push(cmd));
    client.publish('barn', '{"co2":600}', { qos: 1 });
    await expect.poll(() => client.connected, SOON).toBe(false);
    expect([packets, await device.readings()]).toEqual([[], []]);
    await spoilDevice(server, device, false);
  });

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
