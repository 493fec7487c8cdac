import { expect, it } from 'vitest';
import { type Caller, type Json, USER_PASSWORD } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';

const DAY_MS = 24 * 3_600_000;

const statusOf = async (caller: Caller) => (await caller.call('GET', '/dashboard/summary')).status;

describeServer("a user's own account", (server) => {
  const changePassword = (caller: Caller, current_password: string, new_password: string) =>
    caller.call('POST', '/auth/change-password', { body: { current_password, new_password } });
  const issueLink = async (user: Json): Promise<string> =>
    (await (await server.admin()).post(`/auth/users/${user.id}/reset-link`)).token;
  const reset = (token: string, password = 'chosen-again') =>
    server.anonymous.call('POST', '/auth/reset-password', { body: { token, password } });

  it('changes only the named parts of a profile, and refuses a taken address', async () => {
    const [farm, other] = [await server.addFarm(), await server.register()];
    await farm.put('/auth/profile', { name: 'سلمى', role: 'admin' });
    const taken = await farm.call('PUT', '/auth/profile', { body: { email: other.email } });
    expect(taken.body).toMatchObject({ code: 'email_taken', field: 'email' });
    expect((await farm.get('/auth/verify')).user).toEqual({ ...farm.user, name: 'سلمى' });
  });

  it('ends other sign-ins with a new password, but no display and no device', async () => {
    const farm = await server.addFarm();
    const [device, display] = [await farm.addDevice(), await farm.addToken()];
    const phone = await server.signIn(farm.username);
    const { body } = await changePassword(farm, USER_PASSWORD, 'a-new-one');

    const callers = [farm, phone, server.as(body.token), display];
    expect(await Promise.all(callers.map(statusOf))).toEqual([401, 401, 200, 200]);
    expect((await device.send()).accepted).toBe(1);
    await expect(server.signIn(farm.username)).rejects.toThrow('invalid_credentials');
    expect(await statusOf(await server.signIn(farm.username, 'a-new-one'))).toBe(200);
  });

  it('refuses a wrong current password or a short new one, and logs nobody out', async () => {
    const farm = await server.addFarm();
    expect((await changePassword(farm, 'wrong', 'a-new-one')).body.code).toBe('wrong_password');
    expect((await changePassword(farm, USER_PASSWORD, '12345')).body.field).toBe('new_password');
    expect(await statusOf(farm)).toBe(200);
  });

  it('lets only one of two password changes at once succeed', async () => {
    const farm = await server.addFarm();
    const passwords = ['first-one', 'second-one'];
    const answers = await Promise.all(passwords.map((p) => changePassword(farm, USER_PASSWORD, p)));
    const kept = passwords.filter((_, index) => answers[index]?.status === 200);
    expect(kept).toHaveLength(1);
    expect(await statusOf(await server.signIn(farm.username, kept[0]))).toBe(200);
  });

  it('changes nothing until a reset link is used, and lets it be used once', async () => {
    const farm = await server.addFarm();
    const token = await issueLink(farm.user);
    const holder = await server.anonymous.post('/auth/check-reset-link', { token });
    expect(holder).toEqual({ username: farm.username });
    expect((await reset(token, '12345')).body.field).toBe('password');
    expect([await statusOf(farm), await statusOf(server.as(token))]).toEqual([200, 401]);

    const answers = await Promise.all([reset(token), reset(token)]);
    expect(answers.map((answer) => answer.status).sort()).toEqual([200, 400]);
    expect(await statusOf(farm)).toBe(401);
    expect(await statusOf(await server.signIn(farm.username, 'chosen-again'))).toBe(200);
  });

  it('ends a reset link with a newer link or a new password', async () => {
    const farm = await server.addFarm();
    const [older, newer] = [await issueLink(farm.user), await issueLink(farm.user)];
    expect((await reset(older)).body.code).toBe('invalid_reset_link');
    await changePassword(farm, USER_PASSWORD, 'remembered');
    expect((await reset(newer)).body.code).toBe('invalid_reset_link');
  });

  it('ends a reset link after 24 hours', async () => {
    const early = await issueLink(await server.register());
    const late = await issueLink(await server.register());
    await server.pass(DAY_MS - 1);
    expect((await reset(early)).status).toBe(200);
    await server.pass(1);
    expect((await reset(late)).body.code).toBe('invalid_reset_link');
  });
});
