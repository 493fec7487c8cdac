import { expect, it } from 'vitest';
import { type Json, uniqueName } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, expectError, MINUTE } from '../../../support/house';

const PATH = '/admin/registered-devices';

describeServer('the catalogue', (server) => {
  const search = async (text: string, rest = '') =>
    (await server.admin()).get(`${PATH}?search=${encodeURIComponent(text)}${rest}`);

  it('holds a serial once, and keeps the fields that a change does not name', async () => {
    const admin = await server.admin();
    const entry = await server.addSerial({ batch_number: '007', manufacturing_date: '2026-02-28' });
    const body = { device_serial: entry.device_serial, device_model: 'Other' };
    expectError(await admin.call('POST', PATH, { body }), 409, 'serial_exists');

    const { data } = await admin.put(`${PATH}/${entry.id}`, { notes: 'Returned' });
    expect(data).toEqual({ ...entry, notes: 'Returned' });
  });

  it('adds many at once, and gives the reason for each that it skips', async () => {
    const entry = (device_serial: string) => ({ device_serial, device_model: 'FC-4' });
    const known = (await server.addSerial()).device_serial;
    const devices = [
      entry('0001'),
      entry(known),
      { device_serial: 'x' },
      entry('0001'),
      entry('1'),
    ];
    const { results } = await (await server.admin()).post(`${PATH}/bulk`, { devices });
    expect(results).toMatchObject({
      added: 2,
      skipped: 3,
      errors: [
        { index: 1, code: 'serial_exists' },
        { index: 2, code: 'invalid_input', field: 'device_model' },
        { index: 3, code: 'serial_exists' },
      ],
    });
  });

  it('is searched in any case, with no wild cards, in pages of ten', async () => {
    const devices = Array.from({ length: 12 }, (_, index) => ({
      device_serial: uniqueName('SN'),
      device_model: index === 0 ? 'Paged 100%' : 'Paged 1000',
    }));
    await (await server.admin()).post(`${PATH}/bulk`, { devices });
    const pages = [await search('PAGED'), await search('paged', '&page=2')];
    expect(pages.map(({ data }) => data.length)).toEqual([10, 2]);
    expect(pages[0].pagination).toMatchObject({ total: 12, pages: 2 });
    expect(new Set(pages.flatMap(({ data }) => data.map(({ id }: Json) => id))).size).toBe(12);
    expect((await search('100%')).data).toHaveLength(1);
    expect((await search('Paged_1')).data).toEqual([]);
  });

  it('finds a serial that is typed in Arabic digits', async () => {
    await server.addSerial({ device_serial: 'AR-0042' });
    const typed = encodeURIComponent('AR-٠٠٤٢');
    const admin = await server.admin();
    const { data } = await admin.get(`/admin/registered-devices?search=${typed}`);
    expect(data).toMatchObject([{ device_serial: 'AR-0042' }]);
    expect(await admin.get(`/devices/check-serial/${typed}`)).toMatchObject({ valid: true });
  });

  it('takes a serial for the same one whatever its case or digits', async () => {
    const admin = await server.admin();
    const spellings = ['FC-002', 'fc-٠٠٢', 'Fc-۰۰۲', '\u200fＦＣ–002'];
    const devices = ['Fc-002', ...spellings].map((device_serial) => ({
      device_serial,
      device_model: 'FC-4',
    }));
    const { results } = await admin.post(`${PATH}/bulk`, { devices });
    expect(results).toMatchObject({ added: 1, skipped: 4 });
    const [owner, rival] = [await server.addFarm(), await addHouse(server)];
    const named = { device_id: 'h9', name: 'House' };
    const { device } = await owner.post('/devices', { ...named, device_serial: 'fC-۰۰۲' });
    expect(device.device_serial).toBe('Fc-002');

    for (const [index, device_serial] of spellings.entries()) {
      const body = { ...named, device_serial, device_model: 'FC-4', topic: `spelled/${index}` };
      expectError(await admin.call('POST', PATH, { body }), 409, 'serial_exists');
      for (const path of ['/devices', `${rival.device.path}/replace`]) {
        expectError(await rival.farm.call('POST', path, { body }), 409, 'serial_in_use');
      }
      await owner.put('/devices/h9', { device_serial });
      await admin.post('/admin/mqtt/bindings', body);
      expect((await admin.get('/admin/mqtt')).bindings[index].device_serial).toBe('Fc-002');
      expect((await search(device_serial)).data).toHaveLength(1);
    }
    const body = { device_serial: '\u200f', device_model: 'FC-4' };
    expectError(await admin.call('POST', PATH, { body }), 400, 'invalid_input');
  });

  it('shows whether a serial is used and connected', async () => {
    const { device, report } = await addHouse(server);
    const entry = async () => (await search(device.serial)).data[0];
    expect(await entry()).toMatchObject({ devices_count: 1, online: null, last_activity: null });
    await report();
    expect(await entry()).toMatchObject({ online: true, last_activity: server.clock.iso() });
    await server.pass(MINUTE);
    expect(await entry()).toMatchObject({ online: false });
  });

  it('deactivates only a serial that is not in use, which then cannot be added', async () => {
    const { farm, device } = await addHouse(server);
    const admin = await server.admin();
    const path = `${PATH}/${(await search(device.serial)).data[0].id}`;
    const check = () => farm.get(`/devices/check-serial/${device.serial}`);
    expectError(await admin.call('DELETE', path), 409, 'serial_in_use');

    await farm.delete(device.path);
    await admin.delete(path);
    expect(await check()).toMatchObject({ valid: false });
    await admin.put(path, { is_active: true });
    expect(await check()).toMatchObject({ valid: true, used: false });
  });

  it('keeps a reserved serial for its user', async () => {
    const [chosen, other] = [await server.addFarm(), await server.addFarm()];
    const { device_serial } = await server.addSerial({ reserved_for: chosen.username });
    const body = { device_id: 'h1', device_serial, name: 'House' };
    expectError(await other.call('POST', '/devices', { body }), 400, 'invalid_serial');
    expect((await chosen.call('POST', '/devices', { body })).status).toBe(201);
  });

  it('issues a factory key, which works from the adding until the farm makes its own', async () => {
    const { id, device_serial } = await server.addSerial();
    const { device_key } = await (await server.admin()).post(`${PATH}/${id}/key`);
    const send = async () =>
      (await server.as(device_key).call('POST', '/ingest', { body: { co2: 600 } })).status;
    expect(await send()).toBe(401);

    const farm = await server.addFarm();
    await farm.post('/devices', { device_id: 'h1', device_serial, name: 'House' });
    expect(await send()).toBe(200);
    await farm.post('/devices/h1/key');
    expect(await send()).toBe(401);

    await farm.delete('/devices/h1');
    for (const next of [farm, await server.addFarm()]) {
      await next.post('/devices', { device_id: 'h1', device_serial, name: 'House' });
      expect(await send()).toBe(401);
      await next.delete('/devices/h1');
    }
  });
});
