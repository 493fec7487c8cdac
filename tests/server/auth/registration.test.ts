import { expect, it } from 'vitest';
import { type Json, newRegistration } from '../../support/api';
import { describeServer } from '../../support/both-databases';

const WEEK_MS = 7 * 24 * 3_600_000;

describeServer('registering and signing in', (server) => {
  const register = (fields: Json) =>
    server.anonymous.call('POST', '/auth/register', { body: newRegistration(fields) });
  const logIn = (body: Json) => server.anonymous.call('POST', '/auth/login', { body });
  const idsIn = async (path: string) =>
    (await (await server.admin()).get(path)).users.map((user: Json) => user.id);

  it('names the field that is missing, blank or malformed', async () => {
    const bad = {
      name: [undefined, ' '],
      username: [undefined, ' '],
      email: [undefined, 'salma', 'salma@'],
      password: [undefined, '12345'],
      phone: [undefined, '123456', '(010) 0000', '0100000x'],
    };
    for (const [field, values] of Object.entries(bad)) {
      for (const value of values) {
        const answer = await register({ [field]: value });
        expect(answer, `${field} ${value}`).toMatchObject({ status: 400, body: { field } });
      }
    }
  });

  it('takes a password of six characters and a phone of seven, and grants nothing', async () => {
    const fields = { password: '123456', phone: '+1 2-34', role: 'admin', approved: true };
    const { status, body } = await register(fields);
    expect(status).toBe(201);
    expect(body.user).toMatchObject({ role: 'user', approved: false });
  });

  it('refuses a username or an address that differs only by case', async () => {
    const { username, email } = await server.register();
    expect((await register({ username: username.toUpperCase() })).body.code).toBe('username_taken');
    expect((await register({ email: email.toUpperCase() })).body.code).toBe('email_taken');
  });

  it('keeps a new user out until approved, and then takes them off the pending list', async () => {
    const user = await server.register();
    expect(await logIn(user)).toMatchObject({ status: 403, body: { code: 'pending_approval' } });
    await (await server.admin()).post(`/auth/approve-user/${user.id}`, { approved: true });
    expect((await logIn(user)).body.user).toMatchObject({ id: user.id, approved: true });
    expect(await idsIn('/auth/pending-users')).not.toContain(user.id);
    expect(await idsIn('/auth/users')).toContain(user.id);
  });

  it('removes a rejected user from both lists, and frees their name', async () => {
    const { id, username, email } = await server.register();
    await (await server.admin()).post(`/auth/approve-user/${id}`, { approved: false });
    expect(await idsIn('/auth/pending-users')).not.toContain(id);
    expect(await idsIn('/auth/users')).not.toContain(id);
    expect((await register({ username, email })).status).toBe(201);
  });

  it('answers an unknown name exactly as it does a wrong password', async () => {
    const unknown = await logIn({ username: 'nobody', password: 'wrong' });
    expect(unknown.status).toBe(401);
    expect((await logIn({ username: 'admin', password: 'wrong' })).body).toEqual(unknown.body);
  });

  it('ends a sign-in after seven days', async () => {
    const farm = await server.addFarm();
    await server.pass(WEEK_MS - 1000);
    expect((await farm.call('GET', '/auth/verify')).status).toBe(200);
    await server.pass(1000);
    expect((await farm.call('GET', '/auth/verify')).status).toBe(401);
  });
});
