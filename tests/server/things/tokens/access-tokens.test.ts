import { expect, it } from 'vitest';
import type { Caller, Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, expectError, SECOND } from '../../../support/house';

const PORTAL = 'https://portal.example.com';
const LISTS = [
  '/dashboard/summary',
  '/readings',
  '/readings/latest',
  '/readings/series',
  '/sensor-alerts',
];

const issue = (caller: Caller, fields: object) =>
  caller.call('POST', '/access-tokens', { body: { name: 'Token', kind: 'embed', ...fields } });
const read = (caller: Caller, origin?: string) =>
  caller.call('GET', '/dashboard/summary', { headers: origin ? { origin } : {} });

describeServer('an access token', (server) => {
  it('sees its own devices, and no trace of the others', async () => {
    const { farm, device, report } = await addHouse(server, { device_id: 'shown' });
    const hidden = await farm.addDevice({ device_id: 'hidden' });
    await report({ temperature: 31 });
    await hidden.send({ temperature: 39 });
    const token = await farm.addToken({ devices: [device.id] });
    for (const path of LISTS) {
      const text = JSON.stringify(await token.get(path));
      expect([text.includes('"shown"'), text.includes('hidden')], path).toEqual([true, false]);
    }
    expect((await token.get('/stats')).temperature).toMatchObject({ count: 1, max: 31 });
    expect((await read(token)).body.averages.temperature).toBe(31);
    for (const path of [`${hidden.path}/settings`, '/readings/hidden', '/stats?device_id=hidden']) {
      expectError(await token.call('GET', path), 404, 'device_not_found');
    }
  });

  it("covers later devices when it names none, and cannot name none or a stranger's", async () => {
    const [farm, stranger] = [await server.addFarm(), await addHouse(server)];
    const token = await farm.addToken();
    await farm.addDevice();
    expect((await read(token)).body.latest_readings).toHaveLength(1);
    expectError(await issue(farm, { devices: [] }), 400, 'invalid_input', /devices/);
    expectError(await issue(farm, { devices: [stranger.device.id] }), 404, 'device_not_found');
  });

  it("tells a partner's page no person's name", async () => {
    const farm = await server.addFarm({ name: 'Layla Haddad' });
    await (await farm.addDevice()).send({ temperature: 35 });
    const token = await farm.addToken({ kind: 'embed' });
    for (const path of LISTS) expect(JSON.stringify(await token.get(path))).not.toContain('Layla');
  });

  it('is refused from another origin, when a request names one', async () => {
    const farm = await server.addFarm();
    const token = await farm.addToken({ kind: 'embed', origins: ['https://Portal.example.com/'] });
    expect([(await read(token, PORTAL)).status, (await read(token)).status]).toEqual([200, 200]);
    for (const origin of [`${PORTAL}.example.net`, `${PORTAL}:8443`, 'null']) {
      const refusal = await read(token, origin);
      expectError(refusal, 403, 'origin_not_allowed');
      // Without this the page could not read why.
      expect(refusal.headers.get('access-control-allow-origin')).toBe('*');
    }
  });

  it('is listed without its secret, and ends at its time', async () => {
    const farm = await server.addFarm();
    const token = await farm.addToken({ expires_in: 60 });
    const { tokens } = await farm.get('/access-tokens');
    expect(tokens).toMatchObject([{ id: token.id, expires_at: server.clock.iso(60 * SECOND) }]);
    expect(JSON.stringify(tokens)).not.toContain(token.token);
    server.clock.advance(60 * SECOND - 1);
    expect((await read(token)).status).toBe(200);
    server.clock.advance(1);
    expectError(await read(token), 401, 'invalid_token');
  });

  it('reaches no further than its issuer, and dies with it', async () => {
    const { farm, device } = await addHouse(server);
    const other = await farm.addDevice();
    const reach = { devices: [device.id], origins: [PORTAL], expires_in: 60 };
    const issuer = await farm.addToken({ kind: 'issuer', ...reach });
    for (const wider of [
      { kind: 'display' },
      { kind: 'issuer' },
      { origins: ['https://a.test'] },
    ]) {
      expectError(await issue(issuer, wider), 403, 'forbidden');
    }
    expectError(await issue(issuer, { devices: [other.id] }), 404, 'device_not_found');

    const { body } = await issue(issuer, { expires_in: 3600 });
    const child = server.as(body.token);
    expect(body.expires_at).toBe(server.clock.iso(60 * SECOND));
    expect((await read(child)).body.latest_readings.map(({ id }: Json) => id)).toEqual([device.id]);
    expectError(await read(child, 'https://a.test'), 403, 'origin_not_allowed');
    await farm.delete(`/access-tokens/${issuer.id}`);
    expectError(await read(child), 401, 'invalid_token');
  });
});
