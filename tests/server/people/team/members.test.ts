import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { expectError, MINUTE } from '../../../support/house';
import { addBrowser, addWatchedHouse, LOOPBACK_ALLOWED } from '../../../support/listeners';
import { addMember, holdSummary, join } from '../../../support/team';

describeServer(
  "a farm's members",
  (server) => {
    it('are all told of an alarm but for viewers, by a link that names the farm', async () => {
      const house = await addWatchedHouse(server);
      const [worker, viewer] = [
        await addMember(server, house.farm, 'worker'),
        await addMember(server, house.farm, 'viewer'),
      ];
      const [workers, viewers] = [await addBrowser(worker), await addBrowser(viewer)];
      await house.read({ temperature: 35 });
      const page = `/devices/${house.device.deviceId}`;
      expect(await house.browser.messages()).toMatchObject([{ url: page }]);
      expect(await workers.messages()).toMatchObject([{ url: `${page}?farm=${worker.farmId}` }]);
      expect(await viewers.heard()).toEqual([]);
      await house.acknowledge();
    });

    it('lose their long poll, their queued alarms and their Acknowledge button on removal', async () => {
      const house = await addWatchedHouse(server);
      const worker = await addMember(server, house.farm, 'worker');
      const browser = await addBrowser(worker);
      await house.read({ temperature: 35 });
      const [{ acknowledge }] = await browser.messages();
      browser.answer = 503;
      await house.read({ temperature: 35, co2: 2000 });
      const attempts = browser.requests.length;
      expect(attempts).toBe(2);

      const held = await holdSummary(worker);
      await house.farm.delete(`/team/members/${worker.id}`);
      expectError(await held.answer, 404, 'farm_not_found');
      const body = { token: acknowledge.token };
      expectError(
        await server.anonymous.call('POST', '/notifications/acknowledge', { body }),
        401,
        'invalid_token',
      );
      await house.read({ temperature: 35, co2: 2000, ammonia: 40 }, 10 * MINUTE);
      expect(browser.requests).toHaveLength(attempts);
      expect((await worker.own.summary()).role).toBe('owner');
    });

    it('learn of a new role at once, and cannot change the owner or themselves', async () => {
      const farm = await server.addFarm();
      const manager = await addMember(server, farm, 'manager', { ends_on: '2026-07-01' });
      const change = (id: string) =>
        manager.call('PUT', `/team/members/${id}`, { body: { ends_on: null } });
      expectError(await change(farm.user.id), 409, 'owner_stays');
      expectError(await change(manager.id), 409, 'own_membership');
      expectError(
        await manager.call('DELETE', `/team/members/${farm.user.id}`),
        409,
        'owner_stays',
      );
      expectError(await farm.call('DELETE', '/team/membership'), 409, 'owner_stays');

      const held = await holdSummary(manager);
      expect(await farm.put(`/team/members/${manager.id}`, { role: 'viewer' })).toMatchObject({
        ends_on: '2026-07-01',
      });
      expect((await held.answer).body.role).toBe('viewer');
    });

    it("are let in until the end of their last day by the farm's clock, and can be invited again", async () => {
      const farm = await server.addFarm({ timezone: 'Asia/Dubai' });
      const vet = await addMember(server, farm, 'worker', { ends_on: '2026-06-10' });
      await farm.put('/team/escalation', { people: [vet.id], minutes: 5 });
      await server.run(Date.parse('2026-06-11T00:00:00+04:00') - server.clock.now() - 1);
      const held = await holdSummary(vet);
      // Refused at once, and not only when the server has tidied the membership away.
      server.clock.advance(1);
      expectError(await vet.call('GET', '/farm'), 404, 'farm_not_found');
      await server.deliver();
      expectError(await held.answer, 404, 'farm_not_found');
      expect(await farm.get('/team')).toMatchObject({
        members: [{ role: 'owner' }],
        escalation: { people: [] },
      });
      expect((await farm.get('/team/changes')).changes[0]).toMatchObject({
        action: 'member_expired',
        by: null,
        subject: vet.username,
      });

      await join(server, farm, vet.own, 'viewer');
      expect((await vet.get('/dashboard/summary')).role).toBe('viewer');
    });
  },
  LOOPBACK_ALLOWED,
);
