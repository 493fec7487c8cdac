import { expect, it } from 'vitest';
import { GOOD_AIR, type Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { hold, STILL_HELD } from '../../../support/hold';
import { addHouse, expectError, MINUTE, PROMPT, SECOND } from '../../../support/house';
import { addOrganisation } from '../../../support/organisation';
import { join } from '../../../support/team';

const standings = ({ farms }: Json) => farms.map(({ name, status }: Json) => `${name}: ${status}`);

describeServer('the overview', (server) => {
  async function addFarms(...names: string[]) {
    const organisation = await addOrganisation(server);
    const farms = [];
    for (const name of names) {
      const made = await addHouse(server, { name: 'House 1', ...PROMPT });
      await made.farm.put('/farm', { name });
      farms.push({ ...made, id: await organisation.take(made.farm) });
    }
    return { organisation, wall: await organisation.addWall(), farms: farms as Json[] };
  }

  it('lists farms worst first, and details only the houses in trouble', async () => {
    const { organisation, wall, farms } = await addFarms('Calm', 'Damp', 'Warm', 'Hot', 'New');
    const [calm, damp, warm, hot] = farms;
    await (await hot.farm.addDevice({ name: 'House 0' })).send();
    await calm.report({}, 1);
    await damp.report({ humidity: 90 }, 1);
    await warm.report({ temperature: 33 }, 1);
    await hot.report({ temperature: 38 }, 1);

    const overview = await wall.get('/overview');
    const expected = [
      'Hot: critical',
      'Warm: critical',
      'Damp: warning',
      'Calm: normal',
      'New: waiting',
    ];
    expect(standings(overview)).toEqual(expected);
    expect(overview.wall).toMatchObject({ name: 'Delta Poultry', display: { reloads: 0 } });
    expect(overview.farms[0]).toMatchObject({
      houses: [
        { name: 'House 1', status: 'critical' },
        { name: 'House 0', status: 'normal' },
      ],
      alarms: [{ alert_type: 'temperature_high', value: 38 }],
      worst: { houses: [{ name: 'House 1' }], latest_readings: [{ temperature: 38 }] },
    });
    const own = await organisation.manager.get('/overview');
    expect(standings(own)).toEqual([...expected, 'Test Farmer: empty']);
    expect(own.farms.map(({ role }: Json) => role)).toEqual([
      ...expected.map(() => 'manager'),
      'owner',
    ]);
  });

  it('is held through ordinary readings, and then sends only the farm that changed', async () => {
    const { wall, farms } = await addFarms('A', 'B');
    const [a, b] = farms;
    await a.report({}, 1);
    await b.report({}, 1);
    const { mark } = await wall.get('/overview');
    const held = await hold(wall, '/overview');
    await a.report({ temperature: 26 }, 1);
    expect(await held.peek()).toBe(STILL_HELD);
    await b.report({ temperature: 38 }, 1);
    expect(standings((await held.answer).body)).toEqual(['B: critical', 'A: normal']);
    expect((await wall.get(`/overview?have=${mark}`)).farms).toMatchObject([{ name: 'B' }, a.id]);
  });

  it('does not call a silent farm normal, even before the watchdog has looked', async () => {
    const { wall, farms } = await addFarms('A');
    const [{ report }] = farms;
    await report();
    server.clock.advance(55 * SECOND);
    expect(standings(await wall.get('/overview'))).toEqual(['A: normal']);
    server.clock.advance(6 * SECOND);
    expect((await wall.get('/overview')).farms[0].status).toMatch(/unknown|critical/);
    await server.pass(MINUTE);
    expect((await wall.get('/overview')).farms[0].alarms).toMatchObject([
      { alert_type: 'device_offline' },
    ]);
  });

  it("follows a hot house's value, which changes no version", async () => {
    const { wall, farms } = await addFarms('A');
    await farms[0].report({ temperature: 38 });
    const { mark, version } = await wall.get('/overview');
    await farms[0].report({ temperature: 38.4 }, 25 * SECOND);
    expect(await wall.get(`/overview?have=${mark}`)).toMatchObject({
      version,
      farms: [{ worst: { latest_readings: [{ temperature: 38.4 }] } }],
    });
  });

  it('is answered when a farm is gained, by an organisation or by an invitation', async () => {
    const { organisation, wall } = await addFarms('A');
    const { manager } = organisation;
    const holds = [await hold(wall, '/overview'), await hold(manager, '/overview')];
    await organisation.take(await server.addFarm());
    const answers = await Promise.all(holds.map(({ answer }) => answer));
    expect(answers.map(({ body }) => body.farms.length)).toEqual([2, 3]);

    const held = await hold(manager, '/overview');
    await join(server, await server.addFarm(), manager, 'viewer');
    expect((await held.answer).body.farms).toHaveLength(4);
    expect((await manager.summary()).other_farms).toBe(3);
  });

  it('pairs a wall by its code, and tells it of new settings, a reload and its end', async () => {
    const { organisation, farms } = await addFarms('A');
    await farms[0].device.send(GOOD_AIR);
    const { manager, path } = organisation;
    const { code, token } = await server.anonymous.post('/pairings', {
      origin: 'http://tv.example',
    });
    const { display } = await manager.post(`${path}/displays`, { name: 'Hall', code });
    expect(await server.anonymous.post('/pairings/check', { token })).toEqual({ state: 'paired' });
    const [wall, own] = [server.as(token), `${path}/displays/${display.id}`];
    expectError(await wall.call('GET', '/dashboard/summary'), 403, 'wall_token');

    let held = await hold(wall, '/overview');
    await manager.put(own, { settings: { language: 'ar' } });
    expect((await held.answer).body.wall.display.settings.language).toBe('ar');
    held = await hold(wall, '/overview');
    await manager.post(`${own}/reload`);
    expect((await held.answer).body.wall.display.reloads).toBe(1);
    expect((await manager.get(`${path}/displays`)).displays).toContainEqual(
      expect.objectContaining({ name: 'Hall', last_used_at: server.clock.iso() }),
    );
    held = await hold(wall, '/overview');
    await manager.delete(own);
    expectError(await held.answer, 401, 'invalid_token');
  });
});
