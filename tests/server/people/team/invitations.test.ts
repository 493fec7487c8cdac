import { expect, it } from 'vitest';
import { type Json, newRegistration } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { DAY, expectError } from '../../../support/house';
import { addMember } from '../../../support/team';

describeServer('an invitation', (server) => {
  const check = (token: string) =>
    server.anonymous.call('POST', '/invitations/check', { body: { token } });
  const logIn = ({ username, password }: Json) =>
    server.anonymous.call('POST', '/auth/login', { body: { username, password } });

  it('brings in a new account, which waits for the admin and then starts in that farm', async () => {
    const farm = await server.addFarm({ name: 'Salma' });
    const { id: farmId } = await farm.put('/farm', { name: 'Delta' });
    const { token } = await farm.post('/team/invitations', {
      role: 'worker',
      ends_on: '2027-01-31',
    });
    expect((await check(token)).body).toEqual({
      farm_name: 'Delta',
      invited_by: 'Salma',
      role: 'worker',
      ends_on: '2027-01-31',
    });

    const person = await server.register({ invitation: token });
    expectError(await check(token), 400, 'invalid_invitation');
    expectError(await logIn(person), 403, 'pending_approval');
    expect(await farm.get('/team')).toMatchObject({
      members: [{ role: 'owner' }, { role: 'worker', account: 'pending', ends_on: '2027-01-31' }],
      invitations: [],
    });

    await (await server.admin()).post(`/auth/approve-user/${person.id}`, { approved: true });
    const { body } = await logIn(person);
    expect(body.start_farm_id).toBe(farmId);
    const worker = server.as(body.token);
    expect((await worker.get('/farms')).farms).toMatchObject([
      { role: 'owner' },
      { id: farmId, name: 'Delta', role: 'worker' },
    ]);
    await server.addDevice(worker);
    expect((await logIn(person)).body.start_farm_id).toBeUndefined();
  });

  it('makes no account when it is dead, and survives a registration that is refused', async () => {
    const farm = await server.addFarm();
    const { token } = await farm.post('/team/invitations', { role: 'viewer' });
    const register = (body: object) => server.anonymous.call('POST', '/auth/register', { body });
    const person = newRegistration();
    expectError(await register({ ...person, invitation: 'fci_dead' }), 400, 'invalid_invitation');
    expectError(
      await register({ ...person, username: farm.username, invitation: token }),
      409,
      'username_taken',
    );
    expect((await register({ ...person, invitation: token })).status).toBe(201);
  });

  it('lets in one of two people who use it at once, and is not used up by a member', async () => {
    const [farm, first, second] = [
      await server.addFarm(),
      await server.addFarm(),
      await server.addFarm(),
    ];
    const { token } = await farm.post('/team/invitations', { role: 'viewer' });
    const accept = (user: typeof farm) =>
      user.call('POST', '/invitations/accept', { body: { token } });
    expectError(await accept(farm), 409, 'already_member');
    const answers = await Promise.all([first, second].map(accept));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
    expect((await farm.get('/team')).members).toHaveLength(2);
  });

  it("dies when it is cancelled, and with its maker's right to invite", async () => {
    const farm = await server.addFarm();
    const manager = await addMember(server, farm, 'manager');
    const cancelled = await farm.post('/team/invitations', { role: 'worker' });
    const orphan = await manager.post('/team/invitations', { role: 'manager' });
    await farm.delete(`/team/invitations/${cancelled.id}`);
    expect((await check(orphan.token)).status).toBe(200);
    await farm.put(`/team/members/${manager.id}`, { role: 'worker' });
    for (const { token } of [cancelled, orphan])
      expectError(await check(token), 400, 'invalid_invitation');
  });

  it("does not work while its maker's account is disabled", async () => {
    const farm = await server.addFarm();
    const { token } = await farm.post('/team/invitations', { role: 'manager' });
    await (await server.admin()).put(`/auth/users/${farm.user.id}`, { disabled: true });
    expectError(await check(token), 400, 'invalid_invitation');
  });

  it('cannot make an owner, or access that has already ended', async () => {
    const farm = await server.addFarm();
    const invite = (body: object) => farm.call('POST', '/team/invitations', { body });
    expectError(await invite({ role: 'owner' }), 400, 'invalid_input', /role/);
    expectError(
      await invite({ role: 'worker', ends_on: '2026-02-30' }),
      400,
      'invalid_input',
      /ends_on/,
    );
    expectError(await invite({ role: 'worker', ends_on: '2026-06-09' }), 400, 'end_date_past');
    expect((await invite({ role: 'worker', ends_on: '2026-06-10' })).body.expires_at).toBe(
      '2026-06-11T00:00:00.000Z',
    );
  });

  it('expires after seven days', async () => {
    const { token } = await (await server.addFarm()).post('/team/invitations', { role: 'worker' });
    server.clock.advance(7 * DAY - 1);
    expect((await check(token)).status).toBe(200);
    server.clock.advance(1);
    expectError(await check(token), 400, 'invalid_invitation');
  });
});
