import { expect, it, onTestFinished } from 'vitest';
import { describeEachDatabase } from '../../../support/both-databases';
import { withDatabase } from '../../../support/database';
import { addHouse, DAY, MINUTE, PROMPT } from '../../../support/house';
import { startTestServer } from '../../../support/test-server';

describeEachDatabase('the watchdog', (newDatabase) => {
  async function start() {
    const frozenAt = Date.parse('2026-06-10T12:00:00Z');
    const server = await startTestServer({
      databaseUrl: await newDatabase(),
      frozenAt,
      logLevel: 'silent',
    });
    onTestFinished(() => server.close());
    return server;
  }

  it('is not starved by devices that were deleted from a flock', async () => {
    const server = await start();
    const farm = await server.addFarm();
    const serials = Array.from({ length: 200 }, (_, index) => `GONE-${index}`);
    await (await server.admin()).post('/admin/registered-devices/bulk', {
      devices: serials.map((device_serial) => ({ device_serial, device_model: 'FC-4' })),
    });
    await Promise.all(
      serials.map((id) => farm.post('/devices', { device_id: id, device_serial: id, name: id })),
    );
    await farm.post('/flocks', { devices: serials, placed_on: '2026-06-01', preset: 'ross' });
    await Promise.all(serials.map((id) => farm.delete(`/devices/${id}`)));
    await server.pass(DAY);

    const { report, open } = await addHouse(server, PROMPT);
    await report();
    await server.pass(MINUTE);
    expect(await open()).toEqual(['device_offline']);
  });

  it('goes on past a device whose row cannot be read, and says that it cannot judge all', async () => {
    const server = await start();
    const [spoilt, sound] = [await addHouse(server, PROMPT), await addHouse(server, PROMPT)];
    await spoilt.report();
    await sound.report();
    await withDatabase(server, (db) =>
      db
        .updateTable('house_states')
        .set({ watch: '[' })
        .where(
          'house',
          'in',
          db.selectFrom('houses').select('number').where('id', '=', spoilt.device.houseId),
        )
        .execute(),
    );
    await server.restart();
    await server.pass(MINUTE);
    expect(await sound.device.alerts()).toMatchObject([{ alert_type: 'device_offline' }]);
    expect((await fetch(`${server.url}/healthz`)).status).toBe(503);
  });
});
