import { expect, it } from 'vitest';
import { type Json, newRegistration } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { withDatabase } from '../../../support/database';
import { DAY, expectError } from '../../../support/house';

describeServer('a new account', (server) => {
  const register = (body: unknown) => server.anonymous.call('POST', '/auth/register', { body });
  const logIn = (username: string, password: string) =>
    server.anonymous.call('POST', '/auth/login', { body: { username, password } });
  const answer = async (id: string, approved: boolean) =>
    (await server.admin()).call('POST', `/auth/approve-user/${id}`, { body: { approved } });
  const listed = async (list: string): Promise<Json[]> =>
    (await (await server.admin()).get(`/auth/${list}`)).users;

  it('waits for approval, whatever it asks for, and then signs in', async () => {
    const { id, username, email, password } = await server.register({
      role: 'admin',
      approved: true,
    });
    expectError(await logIn(username, password), 403, 'pending_approval');

    await answer(id, true);
    const { token, user } = (await logIn(username.toUpperCase(), password)).body;
    expect(user).toMatchObject({ id, username, email, role: 'user', approved: true });
    const claims = JSON.parse(Buffer.from(token.split('.')[1], 'base64url').toString());
    expect(claims).toMatchObject({ userId: id, username, email, role: 'user' });
    expect((await listed('pending-users')).map((each) => each.id)).not.toContain(id);
    expect(JSON.stringify(await listed('users'))).not.toMatch(/argon2|password/);
  });

  it('is removed when rejected, so that its name is free again', async () => {
    const { id, ...registration } = await server.register();
    expect((await answer(id, false)).status).toBe(200);
    expect((await listed('users')).map((each) => each.id)).not.toContain(id);
    expectError(await answer(id, true), 404, 'user_not_found');
    expect((await register(registration)).status).toBe(201);
  });

  it('cannot be rejected once it is approved', async () => {
    const farm = await server.addFarm();
    expectError(await answer(farm.user.id, false), 409, 'already_approved');
  });

  it('cannot take a name or an address in another case, even at the same moment', async () => {
    const first = newRegistration();
    const rival = newRegistration({ username: first.username.toUpperCase() });
    const answers = await Promise.all([register(first), register(rival)]);
    expect(answers.map(({ body }) => body.code).sort()).toEqual(['username_taken', undefined]);

    const email = answers.find(({ status }) => status === 201)?.body.user.email.toUpperCase();
    expectError(await register(newRegistration({ email })), 409, 'email_taken');
  });

  it('is told which field is missing, blank or malformed', async () => {
    const bad = {
      name: [undefined, ' '],
      username: [undefined, ' '],
      email: [undefined, 'salma', 'salma@'],
      password: [undefined, '12345'],
      phone: [undefined, '123456', '(010) 0000', '0100000x'],
    };
    for (const [field, values] of Object.entries(bad)) {
      for (const value of values) {
        const refusal = await register(newRegistration({ [field]: value }));
        expectError(refusal, 400, 'invalid_input', new RegExp(`^${field}:`));
        expect(refusal.body.field).toBe(field);
      }
    }
  });

  it('may have a password of six characters and a phone of seven, and is granted nothing', async () => {
    const fields = { password: 'h7-kqz', phone: '+1 2-34', role: 'admin', approved: true };
    const { status, body } = await register(newRegistration(fields));
    expect(status).toBe(201);
    expect(body.user).toMatchObject({ role: 'user', approved: false });
  });

  it('gets one answer for a wrong password and for an unknown name', async () => {
    const wrong = await logIn((await server.register()).username, 'not-the-password');
    expectError(wrong, 401, 'invalid_credentials');
    expect((await logIn('nobody', 'not-the-password')).body).toEqual(wrong.body);
  });

  it('has its role checked on every call, and not read from its token', async () => {
    const farm = await server.addFarm();
    const become = (role: 'admin' | 'user') =>
      withDatabase(server, (db) =>
        db.updateTable('users').set({ role }).where('id', '=', farm.user.id).execute(),
      );
    await become('admin');
    const promoted = await server.signIn(farm.username);
    expect((await promoted.call('GET', '/auth/users')).status).toBe(200);
    await become('user');
    expectError(await promoted.call('GET', '/auth/users'), 403, 'admin_only');
  });

  it('stays signed in over a restart, and for seven days', async () => {
    const farm = await server.addFarm();
    await server.restart(7 * DAY - 1000);
    expect(await farm.get('/auth/verify')).toMatchObject({ valid: true, user: farm.user });
    server.clock.advance(1000);
    expectError(await farm.call('GET', '/auth/verify'), 401, 'invalid_token');
  });
});
