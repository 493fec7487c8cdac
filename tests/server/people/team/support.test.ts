import { expect, it } from 'vitest';
import { type Caller, createCaller, type Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, expectError, HOUR, MINUTE } from '../../../support/house';
import { holdSummary } from '../../../support/team';

describeServer('support access', (server) => {
  async function setUp() {
    const { farm, report } = await addHouse(server);
    await report({ temperature: 24.5 });
    const { id } = await farm.get('/farm');
    const admin = await server.admin();
    const log = async () =>
      (await farm.get('/team/changes')).changes
        .filter(({ action }: Json) => action.startsWith('support'))
        .map(({ action, by }: Json) => [action, by])
        .reverse();
    return { farm, id, admin, log, visitor: createCaller(server.url, admin.token, id) };
  }

  const expectClosed = async (caller: Caller) =>
    expectError(await caller.call('GET', '/dashboard/summary'), 404, 'farm_not_found');

  it('opens the farm to admins, ends by itself on open screens, and is in the log', async () => {
    const { farm, id, admin, visitor, log } = await setUp();
    await expectClosed(visitor);
    const support_until = server.clock.iso(HOUR);
    expect(await farm.put('/team/support', { hours: 1 })).toEqual({ support_until });
    expect(await farm.get('/team')).toMatchObject({ support_until });
    expect((await admin.get('/admin/fleet')).support).toMatchObject([{ id, until: support_until }]);
    await expectClosed(createCaller(server.url, (await server.addFarm()).token, id));
    const [summary] = await Promise.all([1, 2].map(() => visitor.get('/dashboard/summary')));
    expect(summary).toMatchObject({
      role: 'viewer',
      support_until,
      latest_readings: [{ temperature: 24.5 }],
    });

    await server.deliver(HOUR - MINUTE);
    const { answer } = await holdSummary(visitor);
    await server.deliver(MINUTE);
    expectError(await answer, 404, 'farm_not_found');
    expect(await log()).toEqual([
      ['support_granted', farm.username],
      ['support_used', 'admin'],
      ['support_expired', null],
    ]);
    expect(await farm.get('/team')).toMatchObject({ support_until: null });
    expect((await admin.get('/admin/fleet')).support).toEqual([]);
  });

  it('is ended early by the farm, and names the admin again under the next grant', async () => {
    const { farm, visitor, log } = await setUp();
    for (const _ of ['first', 'second']) {
      await farm.put('/team/support', {});
      const { answer } = await holdSummary(visitor);
      await farm.delete('/team/support');
      expectError(await answer, 404, 'farm_not_found');
    }
    await farm.delete('/team/support');
    const once = ['support_granted', 'support_used', 'support_ended'];
    expect((await log()).map(([action]: string[]) => action)).toEqual([...once, ...once]);
  });

  it("does not make the farm the admin's own, so nothing of it is seen unlogged", async () => {
    const { farm, id, admin, log } = await setUp();
    await farm.put('/team/support', { hours: 1 });
    for (const path of ['/farms', '/auth/verify']) {
      expect(JSON.stringify(await admin.get(path)), path).not.toContain(id);
    }
    expect(await log()).toHaveLength(1);
  });

  it('ends for someone who stops being an admin', async () => {
    const { farm, id, admin } = await setUp();
    const helper = await server.addFarm();
    await admin.put(`/auth/users/${helper.user.id}`, { role: 'admin' });
    await farm.put('/team/support', { hours: 1 });
    const { answer } = await holdSummary(createCaller(server.url, helper.token, id));
    await admin.put(`/auth/users/${helper.user.id}`, { role: 'user' });
    expectError(await answer, 404, 'farm_not_found');
  });

  it('lasts a week at most, and no longer for a clock that is set back', async () => {
    const { farm, visitor } = await setUp();
    const tooLong = await farm.call('PUT', '/team/support', { body: { hours: 169 } });
    expectError(tooLong, 400, 'invalid_input', /hours/);
    await farm.put('/team/support', { hours: 1 });
    await server.pass(MINUTE);
    await server.pass(-5 * HOUR);
    await visitor.get('/dashboard/summary');
    await server.pass(HOUR);
    await expectClosed(visitor);
  });
});
