import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { DAY, expectError, HOUR, MINUTE } from '../../../support/house';
import {
  addBrowser,
  addWatchedHouse,
  addWebhook,
  LOOPBACK_ALLOWED,
} from '../../../support/listeners';
import { addMember } from '../../../support/team';

const SETTINGS = '/notifications/settings';
const REMINDER = 'reminder temperature_high';

describeServer(
  'who is told',
  (server) => {
    it('takes in a member, a promoted viewer and a webhook during an open alarm', async () => {
      const { farm, read } = await addWatchedHouse(server);
      const viewer = await addMember(server, farm, 'viewer');
      const promoted = await addBrowser(viewer);
      await read({ temperature: 35 });
      const joined = await addBrowser(await addMember(server, farm, 'worker'));
      await farm.put(`/team/members/${viewer.id}`, { role: 'worker' });
      const hook = await addWebhook(farm);
      await server.deliver();
      expect([await joined.heard(), await promoted.heard()]).toEqual([[REMINDER], [REMINDER]]);

      await server.deliver(5 * MINUTE);
      await read();
      expect([joined.requests.length, promoted.requests.length]).toEqual([2, 2]);
      expect(hook.events().map(({ event }) => event)).toEqual(['raised', 'reminder', 'resolved']);
    });

    it('takes in a first browser at once, even with reminders off', async () => {
      const settings = { connectionNotifications: { enablePeriodicReminders: false } };
      const { farm, browser, read } = await addWatchedHouse(server, settings);
      await farm.post('/notifications/unsubscribe', { endpoint: browser.url });
      await read({ temperature: 35 });
      const late = await addBrowser(farm);
      await server.deliver();
      await server.deliver(10 * MINUTE);
      expect(await late.heard()).toEqual([REMINDER]);
      await read();
    });

    it('takes in an account that the admin enables again', async () => {
      const { farm, browser, read } = await addWatchedHouse(server);
      const admin = await server.admin();
      await admin.put(`/auth/users/${farm.user.id}`, { disabled: true });
      await read({ temperature: 35 });
      await admin.put(`/auth/users/${farm.user.id}`, { disabled: false });
      const owner = await server.signIn(farm.username);
      await owner.post('/notifications/unsubscribe', { endpoint: browser.url });
      const late = await addBrowser(owner);
      await server.deliver(MINUTE);
      expect(await late.heard()).toEqual([REMINDER]);
      await read();
    });

    /** The owner is first on the list, and a worker second. */
    async function addListedFarm(settings: object, fields?: object) {
      const house = await addWatchedHouse(server, settings, fields);
      const worker = await addMember(server, house.farm, 'worker');
      const people = [house.farm.user.id, worker.id];
      await house.farm.put('/team/escalation', { people, minutes: 5 });
      return { ...house, worker, second: await addBrowser(worker) };
    }

    it('has the second person wait a step from when the first is told of a silence', async () => {
      const { farm, device, browser, second, read } = await addListedFarm(
        { connectionTimeouts: { offlineThreshold: 10 } },
        { settings: { offlineAfterSeconds: 60 } },
      );
      await read();
      const counts = [];
      for (let minute = 1; minute <= 15; minute++) {
        await server.deliver(MINUTE);
        counts.push(`${browser.requests.length}${second.requests.length}`);
      }
      expect([counts.indexOf('10') + 1, counts.indexOf('11') + 1]).toEqual([10, 15]);
      expect(counts).not.toContain('01');
      await farm.delete(device.path);
    });

    it("has the second person wait for the end of the first one's quiet hours", async () => {
      server.clock.advance(DAY - (server.clock.now() % DAY) + 6.5 * HOUR);
      const { browser, second, read } = await addListedFarm({ quietHours: { enabled: true } });
      await read({ humidity: 80 }, 0);
      for (let step = 0; step < 6; step++) await server.deliver(5 * MINUTE);
      expect([await browser.heard(), await second.heard()]).toEqual([['raised humidity_high'], []]);
      await server.deliver(5 * MINUTE);
      expect(await second.heard()).toEqual(['escalated humidity_high']);
    });

    it('is not told that nobody has answered when the first message never arrived', async () => {
      const { browser, second, read } = await addListedFarm({});
      browser.answer = 410;
      await read({ temperature: 35 });
      await server.deliver();
      expect(await second.heard()).toEqual(['raised temperature_high']);
      await read();
    });

    it('takes in a first browser at once when the list had reached nobody', async () => {
      const { farm, browser, read } = await addWatchedHouse(server);
      await farm.put('/team/escalation', { people: [farm.user.id], minutes: 60 });
      await farm.post('/notifications/unsubscribe', { endpoint: browser.url });
      await read({ temperature: 35 });
      const late = await addBrowser(farm);
      await server.deliver();
      expect(await late.heard()).toEqual(['raised temperature_high']);
      await read();
    });

    it('is everyone, of a warning too, when the list is emptied', async () => {
      const { farm, second, read } = await addListedFarm({});
      await read({ humidity: 80 });
      await farm.put('/team/escalation', { people: [], minutes: 5 });
      await server.deliver();
      expect(await second.heard()).toEqual(['escalated humidity_high']);
    });

    it('leaves out those off the list, for as long as the list reaches someone', async () => {
      const { farm, worker } = await addListedFarm({});
      await farm.put('/team/escalation', { people: [worker.id], minutes: 5 });
      const reachable = async () => {
        const { people, nobody_reachable } = await farm.get('/notifications/reach');
        const names = people.flatMap((each: { reachable: boolean; username: string }) =>
          each.reachable ? each.username : [],
        );
        expect(nobody_reachable).toBe(names.length === 0);
        return names;
      };
      expect(await reachable()).toEqual([worker.username]);
      await worker.put(SETTINGS, { enabled: false });
      expect(await reachable()).toEqual([farm.username]);
      await farm.put(SETTINGS, { enabled: false });
      expect(await reachable()).toEqual([]);
    });

    it("gives a webhook settings of its own, which its maker's no longer move", async () => {
      const { farm, read } = await addWatchedHouse(server);
      const manager = await addMember(server, farm, 'manager');
      const hook = await addWebhook(manager);
      await farm.delete(`/team/members/${manager.id}`);
      const connectionNotifications = { enablePeriodicReminders: false };
      await manager.own.put(SETTINGS, { language: 'ar', connectionNotifications });
      await read({ temperature: 35 });
      await server.deliver(5 * MINUTE);
      expect(hook.events()).toMatchObject(
        Array(2).fill({ text: expect.stringMatching('too high') }),
      );

      const path = `/webhooks/${hook.id}`;
      await farm.put(path, { language: 'ar' });
      await farm.put(path, { connectionNotifications: { reminderInterval: 1 } });
      await server.deliver(MINUTE);
      expect(hook.events()[2].text).toMatch(/[\u0600-\u06ff]/);
      expect((await farm.get('/webhooks')).webhooks).toMatchObject([
        { language: 'ar', connectionNotifications: { reminderInterval: 1, criticalThreshold: 30 } },
      ]);
      const body = { connectionNotifications: { reminderInterval: 0 } };
      expectError(await farm.call('PUT', path, { body }), 400, 'invalid_input', /reminderInterval/);
    });

    it("keeps a second person's note under their own name", async () => {
      const house = await addWatchedHouse(server);
      const worker = await addMember(server, house.farm, 'worker');
      await house.read({ temperature: 35 });
      const { alert } = await house.acknowledge();
      await worker.post(`/sensor-alerts/${alert.id}/acknowledge`, { note: 'Fan is dead' });
      expect(await house.newest()).toMatchObject({
        acknowledged_by: house.farm.username,
        acknowledged_note: null,
      });
      expect(await house.timeline()).toContainEqual(
        expect.objectContaining({ type: 'noted', by: worker.username, note: 'Fan is dead' }),
      );
    });
  },
  LOOPBACK_ALLOWED,
);
