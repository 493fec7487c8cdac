import { expect, it, vi } from 'vitest';
import { createApi, GOOD_AIR, type Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { startBuiltServer } from '../../../support/built-server';
import { DAY, MINUTE, SECOND } from '../../../support/house';
import {
  addBrowser,
  addWatchedHouse,
  addWebhook,
  closedAfterTest,
  LOOPBACK_ALLOWED,
  startMailingServer,
} from '../../../support/listeners';
import { addPostgresDatabase, hasPostgres } from '../../../support/postgres';
import { startTestServer } from '../../../support/test-server';

const SOON = { timeout: 30_000 };
const idsOf = (events: Json[]) => [...new Set(events.map(({ id }) => id))];

describeServer(
  'the outbox',
  (server) => {
    it('tries a receiver that answers 503 again, ever more slowly, under the same id', async () => {
      const house = await addWatchedHouse(server);
      const hook = await addWebhook(house.farm);
      hook.answer = 503;
      await house.read({ humidity: 80 });
      const triedAt = [];
      for (let second = 1; second <= 14; second++) {
        const before = hook.requests.length;
        await server.deliver(SECOND);
        if (hook.requests.length > before) triedAt.push(second);
      }
      expect(triedAt).toEqual([2, 6, 14]);
      expect((await house.farm.get('/webhooks')).webhooks).toMatchObject([{ problem: 'refused' }]);

      hook.answer = 204;
      await server.restart(MINUTE);
      await server.deliver();
      await server.deliver(10 * MINUTE);
      expect(hook.requests).toHaveLength(5);
      expect(idsOf(hook.events())).toHaveLength(1);
      expect(await house.browser.heard()).toEqual(['raised humidity_high']);
      expect((await house.farm.get('/webhooks')).webhooks).toMatchObject([{ problem: null }]);
    });

    it('gives up after a day, and says so', async () => {
      const house = await addWatchedHouse(server);
      house.browser.answer = 500;
      await house.read({ humidity: 80 });
      const { id } = await house.newest();
      await server.run(DAY);
      await server.deliver();
      const { timeline } = await house.farm.get(`/sensor-alerts/${id}/timeline`);
      expect(timeline[1]).toMatchObject({ status: 'failed', detail: 'HTTP 500' });
      // The outbox's own timer may have tried it too, while the day went by.
      expect(timeline[1].attempts).toBeGreaterThan(1);
    });

    it.for([404, 410])(
      'removes a subscription on %i, and shows its owner as unreachable',
      async (status) => {
        const { farm, browser, read } = await addWatchedHouse(server);
        expect((await farm.summary()).nobody_reachable).toBe(false);
        browser.answer = status;
        await read({ temperature: 35 });
        await server.deliver(10 * MINUTE);

        expect(browser.requests).toHaveLength(1);
        const verified = await farm.call('POST', '/notifications/verify', {
          body: { endpoint: browser.url },
        });
        expect(verified.status).toBe(404);
        expect((await farm.get('/notifications/reach')).people).toMatchObject([
          { username: farm.username, reachable: false, browsers: 0 },
        ]);
        expect((await farm.summary()).nobody_reachable).toBe(true);
      },
    );

    it('sends nothing more to a webhook that was removed, or to a disabled user', async () => {
      const { farm, browser, read } = await addWatchedHouse(server);
      const hook = await addWebhook(farm);
      hook.answer = 503;
      browser.answer = 503;
      await read({ temperature: 35 });
      const admin = await server.admin();
      await farm.delete(`/webhooks/${hook.id}`);
      await admin.put(`/auth/users/${farm.user.id}`, { disabled: true });
      await server.deliver(10 * MINUTE);
      expect([hook.requests.length, browser.requests.length]).toEqual([1, 1]);
      await admin.put(`/auth/users/${farm.user.id}`, { disabled: false });
    });
  },
  LOOPBACK_ALLOWED,
);

it('tries again a receiver and a mail server that hang, and they delay no other', {
  timeout: 60_000,
}, async () => {
  const { server, mail } = await startMailingServer();
  const house = await addWatchedHouse(server);
  const [slow, quick] = [await addWebhook(house.farm), await addWebhook(house.farm)];
  slow.answer = 'hang';
  mail.answer = 'hang';
  await house.report({ temperature: 35 });
  await vi.waitFor(() => expect([slow.requests.length, mail.mails.length]).toEqual([1, 1]), SOON);
  slow.answer = 200;
  mail.answer = 250;
  await house.report(GOOD_AIR, 5 * SECOND);

  await vi.waitFor(() => expect(quick.heard()).toHaveLength(2), SOON);
  expect(await house.browser.heard()).toEqual(['raised temperature_high']);
  expect(slow.requests).toHaveLength(1);

  await vi.waitFor(() => expect([slow.requests.length, mail.mails.length]).toEqual([3, 2]), SOON);
  expect(idsOf(slow.events().filter(({ event }) => event === 'raised'))).toHaveLength(1);
});

it('sends after a restart what a killed server had not', { timeout: 90_000 }, async () => {
  const server = closedAfterTest(
    await startBuiltServer({ env: { FARM_ALLOW_PRIVATE_TARGETS: 'true' } }),
  );
  const farm = await createApi(server.url, server.adminPassword).addFarm();
  const device = await farm.addDevice({ settings: { offlineAfterSeconds: 600 } });
  const [hook, browser] = [await addWebhook(farm), await addBrowser(farm)];
  // Whatever the server tries before it dies is lost.
  hook.answer = 'hang';
  browser.answer = 'hang';
  await device.send({ temperature: 35 });
  await server.kill();
  for (const receiver of [hook, browser]) Object.assign(receiver, { answer: 200, requests: [] });

  await server.restart();
  await vi.waitFor(async () => {
    expect(hook.heard()).toEqual(['raised temperature_high']);
    expect(await browser.heard()).toEqual(['raised temperature_high']);
  }, SOON);
});

it.skipIf(!hasPostgres())(
  'sends each message once from three servers on one PostgreSQL',
  async () => {
    const options = { ...LOOPBACK_ALLOWED, databaseUrl: await addPostgresDatabase() };
    const first = closedAfterTest(await startTestServer(options));
    const servers = [
      first,
      closedAfterTest(await startTestServer(options)),
      closedAfterTest(await startTestServer(options)),
    ];
    const farm = await first.addFarm();
    const [hook, browser] = [await addWebhook(farm), await addBrowser(farm)];
    const devices = await Promise.all([1, 2, 3, 4, 5, 6].map(() => farm.addDevice()));
    const hot = { temperature: 35, humidity: 90, co2: 4000 };
    await Promise.all(
      devices.map(({ key }, index) => servers[index % 3]?.as(key).post('/ingest', hot)),
    );
    const deliverAll = () => Promise.all(servers.map((server) => server.deliver()));
    // A server may claim one more by itself, after its own turn here has ended.
    await vi.waitFor(async () => {
      await deliverAll();
      const counts = [hook.requests.length, (await browser.messages()).length];
      expect(Math.min(...counts)).toBeGreaterThanOrEqual(18);
    }, SOON);
    await deliverAll();

    expect(new Set(hook.events().map(({ alert }) => alert.id)).size).toBe(18);
    expect([hook.requests.length, (await browser.messages()).length]).toEqual([18, 18]);
  },
);
