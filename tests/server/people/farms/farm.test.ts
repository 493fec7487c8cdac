import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { expectError } from '../../../support/house';

describeServer('a farm', (server) => {
  it("starts with its owner's zone, and keeps what a change does not name", async () => {
    const farm = await server.addFarm({ timezone: 'Africa/Cairo' });
    expect(await farm.put('/farm', { name: 'مزرعة النيل' })).toMatchObject({
      name: 'مزرعة النيل',
      timezone: 'Africa/Cairo',
    });
    await farm.put('/farm', { timezone: 'Asia/Dubai' });
    await farm.put('/farm', {});
    expect(await farm.get('/farm')).toMatchObject({ name: 'مزرعة النيل', timezone: 'Asia/Dubai' });
  });

  it('takes a zone from the first browser that tells one, and from no later one', async () => {
    const farm = await server.addFarm();
    const { username, password } = farm;
    for (const timezone of ['Asia/Riyadh', 'Europe/London']) {
      await server.anonymous.post('/auth/login', { username, password, timezone });
    }
    expect((await farm.get('/farm')).timezone).toBe('Asia/Riyadh');
  });

  it('refuses any zone in which it could not count days', async () => {
    const farm = await server.addFarm();
    const put = (timezone: string) => farm.call('PUT', '/farm', { body: { timezone } });
    for (const zone of ['Mars/Olympus', 'BST', 'ist']) {
      expectError(await put(zone), 400, 'invalid_input', /timezone/);
    }
    expect((await put('GMT')).status).toBe(200);
    for (const zone of ['utc', 'asia/dubai', 'EST', 'PST', 'SystemV/EST5', '+03:00', 'GB']) {
      await put(zone);
      expect((await farm.call('GET', '/stats?startDate=2026-06-01')).status, zone).toBe(200);
    }
  });

  it("can be named in X-Farm-Id, if it is the caller's", async () => {
    const farm = await server.addFarm();
    const own = await farm.get('/farm');
    const inFarm = (id: string) => farm.call('GET', '/farm', { headers: { 'x-farm-id': id } });
    expect((await inFarm(own.id)).body).toEqual(own);
    expectError(await inFarm('another'), 404, 'farm_not_found');
  });
});
