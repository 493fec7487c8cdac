import { expect, it } from 'vitest';
import { readSerialList } from '../../../../src/app/features/admin/catalogue/read-serial-list';
import { GOOD_AIR, type Json, uniqueName } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, expectError, MINUTE } from '../../../support/house';

const CATALOGUE = '/admin/registered-devices';
const STATES = ['online', 'offline', 'faulty', 'waiting', 'unclaimed'];

describeServer('the fleet', (server) => {
  const fleet = async (filter: Record<string, string> = {}) =>
    (await server.admin()).get(`/admin/fleet?${new URLSearchParams(filter)}`);
  const found = async (filter: Record<string, string>) =>
    (await fleet(filter)).devices.map((device: Json) => device.device_serial);

  /** The row, the filters and the totals must all say the same. */
  async function expectState(search: string, expected: string) {
    const { devices, totals } = await fleet({ search });
    expect(devices).toMatchObject([{ state: expected }]);
    for (const state of STATES) {
      expect(await found({ search, state }), state).toHaveLength(state === expected ? 1 : 0);
      const all = await fleet({ state });
      expect(all.pagination.total, state).toBe(totals[state]);
      for (const device of all.devices) expect(device.state).toBe(state);
    }
  }

  it('follows a serial from the shelf through two farms', async () => {
    const { device_serial } = await server.addSerial();
    await expectState(device_serial, 'unclaimed');
    const buyer = await server.addFarm();
    const { farm, device, report } = await addHouse(server, { device_serial });
    await expectState(device_serial, 'waiting');
    await report({ temperature: 38 });
    await expectState(device_serial, 'online');
    await report({ temperature: -127 });
    await expectState(device_serial, 'faulty');
    await farm.put(`${device.path}/settings`, { notFitted: ['temperature'] });
    await expectState(device_serial, 'online');
    await server.pass(2 * MINUTE);
    await expectState(device_serial, 'offline');

    await farm.delete(device.path);
    const bought = await buyer.addDevice({ device_serial });
    await expectState(device_serial, 'waiting');
    expect(await found({ search: farm.username })).toEqual([]);
    expect(await found({ search: buyer.username })).toEqual([device_serial]);
    const spare = await server.addSerial();
    await buyer.post(`${bought.path}/replace`, { device_serial: spare.device_serial });
    await expectState(device_serial, 'unclaimed');
    await expectState(spare.device_serial, 'waiting');
  });

  it("is searched by farm and owner, and gives the owner's contact but no reading", async () => {
    const { farm, device, report } = await addHouse(server);
    await report({ temperature: 27.3125, co2: 612.125 });
    await fleet();
    await farm.put('/farm', { name: 'مزرعة الأمل ٢٧' });
    expect(await found({ search: 'الامل 27' })).toEqual([device.serial]);
    const owner = { name: 'Ünal', email: 'unal@example.com', phone: '+20 100 555' };
    await farm.put('/auth/profile', owner);
    for (const search of ['üNAL', 'unal@', '100 555', device.serial.toLowerCase()]) {
      expect(await found({ search }), search).toEqual([device.serial]);
    }
    const answer = await fleet({ search: device.serial });
    expect(answer.devices).toMatchObject([
      { owner, farm: { name: 'مزرعة الأمل ٢٧' }, last_seen: server.clock.iso() },
    ]);
    expect(JSON.stringify(answer)).not.toMatch(/27\.3125|612\.125|temperature|password/);
  });

  it('is filtered by model, batch, firmware and battery, as they change', async () => {
    const [model, admin] = [uniqueName('M'), await server.admin()];
    const entry = await server.addSerial({ device_model: model, batch_number: 'B-1' });
    server.clock.advance(1);
    const other = await server.addSerial({ device_model: model });
    const { device_serial } = entry;
    const { report, set } = await addHouse(server, { device_serial });
    await set({ offlineAfterSeconds: 3600 });
    await report({ battery: 80, firmware: '1.2' });
    expect(await found({ model })).toEqual([other.device_serial, device_serial]);
    for (const filter of [{ batch: 'B-1' }, { firmware: '1.2' }, { battery: 'good' }] as Json[]) {
      expect(await found({ model, ...filter })).toEqual([device_serial]);
    }
    expect(await found({ model, battery: 'low' })).toEqual([]);

    await report({ battery: 12 });
    await admin.put(`${CATALOGUE}/${entry.id}`, { batch_number: 'B-2' });
    expect((await fleet({ battery: 'low', batch: 'B-2' })).devices).toMatchObject([
      { device_serial, battery: 12, battery_low: true, firmware: '1.2' },
    ]);
    await report({ firmware: '1.10' });
    await server.pass(5 * MINUTE);
    expect(await fleet({ firmware: '1.10' })).toMatchObject({
      devices: [{ device_serial }],
      choices: { firmware: ['1.10'], batch: ['B-2'] },
    });
    expectError(await admin.call('GET', '/admin/fleet?state=hot'), 400, 'invalid_input', /online/);
  });

  it('has each of thousands of serials on one page and in the export', async () => {
    const [model, admin] = [uniqueName('M'), await server.admin()];
    const serials = Array.from({ length: 2100 }, (_, n) => `${model}-${1000 + n}`);
    const devices = serials.map((device_serial) => ({ device_serial, device_model: model }));
    await admin.post(`${CATALOGUE}/bulk`, { devices });
    expect(await fleet({ model, page: '42' })).toMatchObject({
      pagination: { total: 2100, pages: 42 },
      devices: devices.slice(-50),
    });
    const { rows } = readSerialList(await admin.get(`/admin/fleet/export.csv?model=${model}`));
    expect(rows.map(({ device }) => device.device_serial)).toEqual(serials);
  });

  it('exports text that a spreadsheet neither runs nor rounds, and that uploads again', async () => {
    const entry = { device_serial: '000123', device_model: '=1+1', batch_number: 'a,"b"' };
    await server.addSerial(entry);
    const { farm, device } = await addHouse(server, { device_serial: '000123' });
    await farm.put('/farm', { name: '@SUM(A1)' });
    await farm.put('/auth/profile', { name: '-2+3', phone: '01005550123' });
    await device.send({ ...GOOD_AIR, firmware: '+cmd', rssi: -70 });
    const csv = await (await server.admin()).get('/admin/fleet/export.csv?search=000123');
    const [, line, ...rest] = csv.split('\r\n');
    expect(rest).toEqual(['']);
    expect(line).toContain(`'000123,'=1+1,"a,""b""",Farm Climate,yes,online,${server.clock.iso()}`);
    expect(line).toMatch(/,-70,'\+cmd,.*,'@SUM\(A1\),'-2\+3,.*,'01005550123,/);
    expect(readSerialList(csv).rows).toMatchObject([{ device: entry }]);

    expect(csv).toContain('Serial,Model,Batch,Manufacturer,');
    const admin = await server.admin();
    const arabic = await admin.get('/admin/fleet/export.csv?search=000123&language=ar');
    const [headings, sameLine] = arabic.split('\r\n');
    expect(headings.replace('dBm', '')).not.toMatch(/[a-z]/i);
    expect(sameLine).toBe(line);
    expect(readSerialList(arabic)).toMatchObject({ rows: [{ device: entry }], skipped: [] });
  });
});
