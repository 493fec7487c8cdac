import { expect, it } from 'vitest';
import {
  allowedAddresses,
  isPrivateAddress,
} from '../../../../src/server/outputs/notifications/channels/private-address';
import { addHouse, expectError, MINUTE } from '../../../support/house';
import {
  addWatchedHouse,
  addWebhook,
  closedAfterTest,
  LOOPBACK_ALLOWED,
} from '../../../support/listeners';
import { newBrowserKeys } from '../../../support/push-service';
import { startReceiver } from '../../../support/receiver';
import { startTestServer } from '../../../support/test-server';

const subscriptionAt = (endpoint: string) => ({
  subscription: { endpoint, keys: newBrowserKeys().keys },
});

it('tells private addresses from public ones', () => {
  const closed = [
    ...['0.0.0.0', '10.1.2.3', '100.64.0.1', '127.0.0.2', '169.254.0.1', '172.31.255.255'],
    ...['192.168.1.1', '224.0.0.1', '255.255.255.255', '::', '::1', 'fd00::1', 'fe80::1'],
    ...['::ffff:127.0.0.1', '64:ff9b::a00:1', '2002:7f00:1::'],
  ];
  const open = ['11.0.0.1', '100.128.0.1', '172.32.0.1', '2a00::1', '64:ff9b::b00:1'];
  expect([...closed, ...open].filter(isPrivateAddress)).toEqual(closed);
});

it('refuses a name of which any one address is private', async () => {
  const resolveHost = async () => ['11.0.0.1', '127.0.0.1'];
  expect(await allowedAddresses({ resolveHost }, new URL('http://barn.test/'))).toBeNull();
});

it('refuses a loopback webhook or push address, however it is written', async () => {
  const server = closedAfterTest(await startTestServer({ resolveHost: async () => ['127.0.0.1'] }));
  const { port, requests } = closedAfterTest(await startReceiver());
  const farm = await server.addFarm();
  for (const host of [
    '127.0.0.1',
    '2130706433',
    '0x7f.1',
    '[::1]',
    '[::ffff:127.0.0.1]',
    'barn.test',
  ]) {
    const url = `http://${host}:${port}/`;
    const webhook = await farm.call('POST', '/webhooks', { body: { url } });
    expectError(webhook, 400, 'private_address', /FARM_ALLOW_PRIVATE_TARGETS/);
    const push = await farm.call('POST', '/notifications/subscribe', { body: subscriptionAt(url) });
    expectError(push, 400, 'private_address');
  }
  expectError(
    await farm.call('POST', '/webhooks', { body: { url: 'barn' } }),
    400,
    'invalid_input',
    /^url/,
  );
  expect(requests).toEqual([]);
});

it('sends nothing to a name that has come to mean a private address', async () => {
  let addresses: string[] = [];
  const server = closedAfterTest(await startTestServer({ resolveHost: async () => addresses }));
  const { farm, device, report } = await addHouse(server);
  const hook = await addWebhook(farm, 'barn.test');
  await farm.post('/notifications/subscribe', subscriptionAt(`http://barn.test:${hook.port}/`));
  addresses = ['127.0.0.1'];
  await report({ temperature: 35 });
  await server.deliver();

  const { timeline } = await farm.get(`/sensor-alerts/${(await device.alerts())[0].id}/timeline`);
  expect(timeline.slice(1)).toMatchObject(
    Array(2).fill({ status: 'failed', problem: 'private_address' }),
  );
  expect(hook.requests).toEqual([]);
});

it('connects to the address that it checked, and follows no redirect', async () => {
  const asked: string[] = [];
  const resolveHost = async (name: string) => {
    asked.push(name);
    return ['127.0.0.1'];
  };
  const server = closedAfterTest(
    await startTestServer({ ...LOOPBACK_ALLOWED, resolveHost, frozenAt: Date.now() }),
  );
  const house = await addWatchedHouse(server);
  const hook = await addWebhook(house.farm, 'barn.test');
  const behind = closedAfterTest(await startReceiver());
  for (const each of [hook, house.browser])
    Object.assign(each, { answer: 307, headers: { location: behind.url } });
  await house.read({ humidity: 80 });

  // Only the stub knows this name: once when it was added, and once for the attempt.
  expect(asked).toEqual(['barn.test', 'barn.test']);
  expect(hook.requests[0]?.headers.host).toBe(`barn.test:${hook.port}`);
  await server.deliver(MINUTE);
  expect((await house.timeline()).slice(1)).toMatchObject(Array(2).fill({ problem: 'redirected' }));
  expect(behind.requests).toEqual([]);
});

it("lists webhooks without their secret or their address's password", async () => {
  const server = closedAfterTest(await startTestServer());
  const farm = await server.addFarm();
  const { id, secret } = await farm.post('/webhooks', {
    url: 'https://me:hidden@sms.invalid/send',
  });
  expect(secret).toMatch(/^whsec_/);
  expect((await farm.get('/webhooks')).webhooks).toEqual([
    {
      id,
      url: 'https://me@sms.invalid/send',
      created_at: expect.any(String),
      problem: null,
      language: 'en',
      connectionNotifications: expect.any(Object),
    },
  ]);
});
