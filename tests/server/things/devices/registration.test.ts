import { expect, it } from 'vitest';
import { type Caller, GOOD_AIR } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { withDatabase } from '../../../support/database';
import { addHouse, expectError, HOUR } from '../../../support/house';

const add = (farm: Caller, device_id: string, device_serial: string) =>
  farm.call('POST', '/devices', { body: { device_id, device_serial, name: 'House' } });
const send = (device: Caller) => device.call('POST', '/ingest', { body: GOOD_AIR });

describeServer('a device', (server) => {
  const newSerial = async () => (await server.addSerial()).device_serial;

  it('needs a serial of the catalogue, which only one farm gets', async () => {
    const farms = [await server.addFarm(), await server.addFarm()];
    const serial = await newSerial();
    const check = (text: string) => farms[0].get(`/devices/check-serial/${text}`);
    expect(await check('unknown')).toMatchObject({ valid: false, used: false });
    expectError(await add(farms[0], 'h1', 'unknown'), 400, 'invalid_serial');
    expect(await check(serial)).toMatchObject({ valid: true, device_info: { model: 'FC-4' } });

    const answers = await Promise.all(farms.map((farm) => add(farm, 'h1', serial)));
    expect(answers.map(({ body }) => body.code).sort()).toEqual(['serial_in_use', undefined]);
    expect(await check(serial)).toMatchObject({ used: true });
  });

  it('takes a serial of capitals however a phone types it', async () => {
    const farm = await server.addFarm();
    await server.addSerial({ device_serial: 'PHONE-7A' });
    expect(await farm.get('/devices/check-serial/Phone-7a')).toMatchObject({ valid: true });
    expect((await add(farm, 'h1', 'phone-٧a')).status).toBe(201);
    expect(await farm.get('/devices/check-serial/PHONE-7A')).toMatchObject({ used: true });
  });

  it('has an id that is unique in its farm alone', async () => {
    const { farm } = await addHouse(server, { device_id: 'h1' });
    const serial = await newSerial();
    expectError(await add(farm, 'h1', serial), 409, 'device_id_taken');
    expect((await add(await server.addFarm(), 'h1', serial)).status).toBe(201);
  });

  it('is found by any printable id, as by its UUID', async () => {
    const farm = await server.addFarm();
    for (const device_id of ['عنبر ١', '007', 'a?b#c%20+;d', '__proto__', '鶏'.repeat(100)]) {
      const device = await farm.addDevice({ device_id });
      await device.send();
      for (const id of [encodeURIComponent(device_id), device.id, device.id.toUpperCase()]) {
        expect((await farm.get(`/readings/${id}`)).readings).toMatchObject([{ device_id }]);
      }
    }
  });

  it('cannot take a UUID, or any word that stands for an id in a route', async () => {
    const [farm, serial] = [await server.addFarm(), await newSerial()];
    const { paths } = await server.anonymous.get('/openapi.json');
    const words = Object.keys(paths).flatMap(
      (path) => /^\/api\/(?:devices|readings)\/([^{/]+)/.exec(path)?.[1] ?? [],
    );
    expect(words).toContain('latest');
    for (const id of [...words, 'self', 'a/b', '..', 'a\nb', farm.user.id]) {
      expect((await add(farm, id, serial)).body.code, id).toBe('invalid_device_id');
    }
  });

  it('is renamed and moved, but keeps its id and serial', async () => {
    const { farm, device } = await addHouse(server, { location: 'North' });
    await farm.put(device.path, { name: 'Brooder', device_id: 'x', device_serial: device.serial });
    const kept = { name: 'Brooder', device_id: device.deviceId, device_serial: device.serial };
    expect((await farm.get('/devices')).devices).toMatchObject([{ ...kept, location: 'North' }]);
    const cleared = await farm.put(device.path, { location: '' });
    expect(cleared.device).toMatchObject({ ...kept, location: null });
  });

  it('has one key at a time, which is not stored', async () => {
    const { farm, device } = await addHouse(server);
    const { device_key } = await farm.post(`${device.path}/key`);
    expectError(await send(device), 401, 'invalid_token');
    expect((await send(server.as(device_key))).status).toBe(200);
    const rows = await withDatabase(server, (db) => db.selectFrom('devices').selectAll().execute());
    expect(JSON.stringify(rows)).not.toContain(device_key);
  });

  it('loses its key and its alarms when deleted, and gets its history when added again', async () => {
    const { farm, device, report, open } = await addHouse(server);
    await report({ temperature: 35 });
    await farm.delete(device.path);
    await server.pass(HOUR);
    expect(await farm.summary()).toMatchObject({ latest_readings: [], alarms: [] });
    expect(await farm.get('/readings')).toEqual([]);
    expectError(await farm.call('GET', device.path), 404, 'device_not_found');

    await add(farm, device.deviceId, device.serial);
    await server.pass(HOUR);
    expectError(await send(device), 401, 'invalid_token');
    expect(await device.readings()).toMatchObject([{ temperature: 35 }]);
    expect(await device.alerts()).toMatchObject([{ resolved_reason: 'device_removed' }]);
    expect(await device.latest()).toMatchObject({ connection: 'waiting' });
    expect(await open()).toEqual([]);
  });

  it('takes none of its past to another farm', async () => {
    const { farm, device, report, set } = await addHouse(server);
    await set({ co2High: 3000 });
    await report({ temperature: 35 });
    await farm.delete(device.path);

    const buyer = await server.addFarm();
    const bought = await buyer.addDevice({ device_serial: device.serial });
    expect([await bought.readings(), await bought.alerts()]).toEqual([[], []]);
    expect((await bought.latest()).settings.co2High).toBe(1000);
    await bought.send();
    await buyer.delete(bought.path);

    await add(farm, device.deviceId, device.serial);
    expect(await device.readings()).toMatchObject([{ temperature: 35 }]);
  });
});
