import { beforeEach, expect, it } from 'vitest';
import { type Answer, newRegistration, USER_PASSWORD } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { withDatabase } from '../../../support/database';

const MINUTE_MS = 60_000;

/** Makes the calls at once, and counts the answers by status. */
async function tally(times: number, call: (index: number) => Promise<Answer>) {
  const answers = await Promise.all(Array.from({ length: times }, (_, index) => call(index)));
  const counts: Record<number, number> = {};
  for (const { status } of answers) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

describeServer('limits on attempts', (server) => {
  const post = (path: string, body: unknown) => server.anonymous.call('POST', path, { body });
  const logIn = (username: string, password = 'wrong') =>
    post('/auth/login', { username, password });
  /** Stands in for many earlier attempts, each of which would cost a password hash. */
  const raiseCount = (rule: string, blank: 'account' | 'address', count: number) =>
    withDatabase(server, (db) =>
      db
        .updateTable('attempts')
        .set({ count })
        .where('rule', '=', rule)
        .where(blank, '=', '')
        .execute(),
    );

  beforeEach(() => server.pass(60 * MINUTE_MS));

  it('answers ten wrong passwords, then none for five minutes, across a restart', async () => {
    const [farm, colleague] = [await server.addFarm(), await server.addFarm()];
    expect(await tally(14, () => logIn(farm.username.toUpperCase()))).toEqual({ 401: 10, 429: 4 });
    expect((await logIn(colleague.username, USER_PASSWORD)).status).toBe(200);
    expect((await farm.call('GET', '/auth/verify')).status).toBe(200);

    await server.restart(5 * MINUTE_MS - 1500);
    const refused = await logIn(farm.username, USER_PASSWORD);
    expect([refused.body.code, refused.headers.get('retry-after')]).toEqual(['rate_limited', '2']);
    await server.pass(1500);
    expect((await logIn(farm.username)).status).toBe(401);
    expect((await logIn(farm.username, USER_PASSWORD)).status).toBe(200);
  });

  it('does not count right passwords, even of a pending account', async () => {
    const [farm, pending] = [await server.addFarm(), await server.register()];
    expect(await tally(12, () => logIn(farm.username, USER_PASSWORD))).toEqual({ 200: 12 });
    expect(await tally(12, () => logIn(pending.username, USER_PASSWORD))).toEqual({ 403: 12 });
  });

  it('stops an address at 100 wrong passwords, whatever the names', async () => {
    await logIn('first');
    await raiseCount('password', 'account', 99);
    expect(await tally(3, (index) => logIn(`name-${index}`))).toEqual({ 401: 1, 429: 2 });
  });

  it('stops an account at 200 wrong passwords in an hour, until a reset link is used', async () => {
    const farm = await server.addFarm();
    await logIn(farm.username);
    await raiseCount('password', 'address', 199);
    expect((await logIn(farm.username)).status).toBe(401);
    expect((await logIn(farm.username)).headers.get('retry-after')).toBe('3600');

    const { token } = await (await server.admin()).post(`/auth/users/${farm.user.id}/reset-link`);
    await post('/auth/reset-password', { token, password: 'chosen-again' });
    expect((await logIn(farm.username, 'chosen-again')).status).toBe(200);
  });

  it('counts a wrong current password like a wrong login', async () => {
    const farm = await server.addFarm();
    const body = { current_password: 'wrong', new_password: 'a-new-one' };
    const change = () => farm.call('POST', '/auth/change-password', { body });
    expect(await tally(11, change)).toEqual({ 400: 10, 429: 1 });
  });

  it('stops an address at 30 taken names, or 1,000 registrations in an hour', async () => {
    const register = (fields = {}) => post('/auth/register', newRegistration(fields));
    await register({ username: 'admin' });
    await raiseCount('takenName', 'account', 29);
    expect(await tally(2, () => register())).toEqual({ 201: 2 });
    expect(await tally(2, () => register({ username: 'admin' }))).toEqual({ 409: 1, 429: 1 });

    await server.pass(5 * MINUTE_MS);
    await raiseCount('registration', 'account', 999);
    expect(await tally(2, () => register())).toEqual({ 201: 1, 429: 1 });
  });

  it('stops an address at 20 unknown reset links', async () => {
    const check = () => post('/auth/check-reset-link', { token: 'fcr_unknown' });
    expect(await tally(21, check)).toEqual({ 400: 20, 429: 1 });
  });

  it('lets a user type right serials slowly, with a check at each character', async () => {
    const farm = await server.addFarm();
    for (const unit of [1, 2, 3]) {
      const serial = `FARM-CLIMATE-2026-000000${unit}`;
      await server.addSerial({ device_serial: serial });
      for (let length = 1; length < serial.length; length += 1) {
        await farm.get(`/devices/check-serial/${serial.slice(0, length)}`);
      }
      expect(await farm.get(`/devices/check-serial/${serial}`)).toMatchObject({ valid: true });
    }
  });

  it('stops a user at 50 unknown serials, checked or added, and nobody else', async () => {
    const [farm, other] = [await server.addFarm(), await server.addFarm()];
    const { device_serial } = await server.addSerial();
    const check = (serial: string, user = farm) =>
      user.call('GET', `/devices/check-serial/${serial}`);
    const body = { device_id: 'house', device_serial: 'unknown', name: 'House' };

    expect(await tally(51, () => check(device_serial))).toEqual({ 200: 51 });
    expect(await tally(49, (index) => check(`unknown-${100 + index}`))).toEqual({ 200: 49 });
    expect(await tally(2, () => farm.call('POST', '/devices', { body }))).toEqual({
      400: 1,
      429: 1,
    });
    expect((await check(device_serial)).status).toBe(429);
    expect((await check(device_serial, other)).body.valid).toBe(true);
  });
});
