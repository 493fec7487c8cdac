import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { DAY, expectError, MINUTE } from '../../../support/house';
import { addWatchedHouse, addWebhook, LOOPBACK_ALLOWED } from '../../../support/listeners';

describeServer(
  'web push',
  (server) => {
    const answer = (token: string) =>
      server.anonymous.call('POST', '/notifications/acknowledge', { body: { token } });

    it('has one key, which outlives a restart', async () => {
      const key = await (await server.addFarm()).get('/notifications/vapid-key');
      await server.restart();
      expect(await server.anonymous.get('/notifications/vapid-key-public')).toEqual(key);
      expect(Buffer.from(key.publicKey, 'base64url')).toHaveLength(65);
    });

    it('sends a test once to a browser that subscribed twice, and says when it cannot', async () => {
      const { farm, browser } = await addWatchedHouse(server);
      const test = () =>
        farm.call('POST', '/notifications/test', {
          body: { title: 'Hi', body: 'There', type: 'info' },
        });
      await farm.post('/notifications/subscribe', { subscription: browser.subscription });
      await farm.post('/notifications/verify', { endpoint: browser.url });
      await test();
      expect(await browser.messages()).toMatchObject([
        { title: 'Hi', body: 'There', type: 'info' },
      ]);
      browser.answer = 410;
      expectError(await test(), 409, 'push_failed', /HTTP 410/);
      expectError(await test(), 409, 'push_not_enabled');
    });

    it('refuses keys that cannot encrypt', async () => {
      const { farm, browser } = await addWatchedHouse(server);
      const keys = { ...browser.subscription.keys, p256dh: `B${'A'.repeat(86)}` };
      const body = { subscription: { endpoint: browser.url, keys } };
      expectError(
        await farm.call('POST', '/notifications/subscribe', { body }),
        400,
        'invalid_input',
        /keys/,
      );
    });

    it("gives a shared browser to its last user, and none of the first one's messages", async () => {
      const { farm, browser, read } = await addWatchedHouse(server);
      const other = await server.addFarm();
      await other.post('/notifications/unsubscribe', { endpoint: browser.url });
      browser.answer = 503;
      await read({ temperature: 35 });
      await other.post('/notifications/subscribe', { subscription: browser.subscription });
      await server.deliver(10 * MINUTE);
      expect(browser.requests).toHaveLength(1);
      expect((await farm.summary()).nobody_reachable).toBe(true);
    });

    it('goes on after the sign-in has expired, and can be acknowledged from the notification', async () => {
      const { farm, browser, read } = await addWatchedHouse(server);
      await read({ temperature: 35 }, 8 * DAY);
      expect((await farm.call('GET', '/auth/verify')).status).toBe(401);
      const [{ acknowledge }] = await browser.messages();
      expectError(await answer(acknowledge.token.replace(/.$/, 'x')), 401, 'invalid_token');
      expect((await answer(acknowledge.token)).status).toBe(200);

      const { alarms } = await (await server.signIn(farm.username)).get('/dashboard/summary');
      expect(alarms).toMatchObject([{ acknowledged_by: farm.username }]);
      server.clock.advance(DAY);
      expectError(await answer(acknowledge.token), 401, 'invalid_token');
    });

    it("ends a notification's token when its browser is unbound", async () => {
      const { farm, browser, read, newest } = await addWatchedHouse(server);
      await read({ temperature: 35 });
      await farm.post('/notifications/unsubscribe', { endpoint: browser.url });
      const [{ acknowledge }] = await browser.messages();
      expectError(await answer(acknowledge.token), 401, 'invalid_token');
      expect((await newest()).acknowledged_at).toBeNull();
    });

    it("counts as reach only what would work, and tells no partner's page", async () => {
      const { farm, read } = await addWatchedHouse(server, { criticalAlerts: false });
      const before = await farm.summary();
      expect(before.nobody_reachable).toBe(true);
      const [wall, partner] = [await farm.addToken(), await farm.addToken({ kind: 'embed' })];
      expect(await wall.get('/dashboard/summary')).toMatchObject({ nobody_reachable: true });
      expect(await partner.get('/dashboard/summary')).not.toHaveProperty('nobody_reachable');
      const hook = await addWebhook(farm);
      expect(await farm.summary()).toMatchObject({ nobody_reachable: false });
      expect((await farm.summary()).version).not.toBe(before.version);
      hook.answer = 500;
      await read({ temperature: 35 });
      expect(await farm.get('/notifications/reach')).toMatchObject({
        nobody_reachable: true,
        people: [{ switched_off: true, browsers: 1 }],
      });
    });
  },
  LOOPBACK_ALLOWED,
);
