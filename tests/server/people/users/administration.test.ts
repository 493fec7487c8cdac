import { expect, it } from 'vitest';
import type { Caller, Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';

const change = (admin: Caller, id: string, body: Json) =>
  admin.call('PUT', `/auth/users/${id}`, { body });

describeServer('administering users', (server) => {
  it("ends a disabled user's long poll at once, while their farm stays watched", async () => {
    const [admin, farm] = [await server.admin(), await server.addFarm()];
    const [device, display] = [await farm.addDevice(), await farm.addToken()];
    const { version } = await farm.summary();
    const held = farm.call('GET', `/dashboard/summary?wait=30&since=${version}`);
    expect((await change(admin, farm.user.id, { disabled: true })).body.user.disabled).toBe(true);

    expect((await held).status).toBe(401);
    await expect(server.signIn(farm.username)).rejects.toThrow(/403.*account_disabled/);
    await device.send({ temperature: 35 });
    expect((await display.get('/dashboard/summary')).alarms).toHaveLength(1);
  });

  it('lets an enabled user sign in again, but revives no old token or link', async () => {
    const [admin, farm] = [await server.admin(), await server.addFarm()];
    const { token } = await admin.post(`/auth/users/${farm.user.id}/reset-link`);
    await change(admin, farm.user.id, { disabled: true });
    await change(admin, farm.user.id, { disabled: false });
    expect((await server.signIn(farm.username)).user.disabled).toBe(false);
    expect((await farm.call('GET', '/auth/verify')).status).toBe(401);
    const check = server.anonymous.post('/auth/check-reset-link', { token });
    await expect(check).rejects.toThrow('invalid_reset_link');
  });

  it('applies a new role to a token that is already out', async () => {
    const [admin, farm] = [await server.admin(), await server.addFarm()];
    await change(admin, farm.user.id, { role: 'admin' });
    expect((await farm.call('GET', '/auth/users')).status).toBe(200);
    await change(admin, farm.user.id, { role: 'user' });
    expect((await farm.call('GET', '/auth/users')).body.code).toBe('admin_only');
  });

  it('refuses to change a pending or unknown user', async () => {
    const [admin, pending] = [await server.admin(), await server.register()];
    expect((await change(admin, pending.id, { role: 'admin' })).body.code).toBe('not_approved');
    expect((await change(admin, 'nobody', { role: 'admin' })).status).toBe(404);
    expect((await admin.call('POST', '/auth/users/nobody/reset-link')).status).toBe(404);
  });

  it('keeps the last admin who can sign in', async () => {
    const [admin, other] = [await server.admin(), await server.addFarm()];
    await change(admin, other.user.id, { role: 'admin', disabled: true });
    for (const removal of [{ role: 'user' }, { disabled: true }]) {
      const answer = await change(admin, admin.user.id, removal);
      expect(answer).toMatchObject({ status: 409, body: { code: 'last_admin' } });
    }
    const rejection = admin.post(`/auth/approve-user/${admin.user.id}`, { approved: false });
    await expect(rejection).rejects.toThrow('already_approved');
    expect((await admin.get('/auth/verify')).user.role).toBe('admin');
  });

  it('keeps one of two admins who step down at once', async () => {
    const admins = [await server.admin(), await server.addFarm()] as const;
    let remaining: Caller = admins[0];
    for (let round = 0; round < 10; round += 1) {
      for (const { user } of admins) await change(remaining, user.id, { role: 'admin' });
      const answers = await Promise.all(admins.map((a) => change(a, a.user.id, { role: 'user' })));
      expect(answers.map((answer) => answer.status).sort()).toEqual([200, 409]);
      remaining = answers[0]?.status === 409 ? admins[0] : admins[1];
    }
  });
});
