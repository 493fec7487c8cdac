import { expect, it, onTestFinished } from 'vitest';
import type { DeviceFields } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { expectError, MINUTE, SECOND } from '../../../support/house';
import {
  addBrowser,
  addWatchedHouse,
  addWebhook,
  LOOPBACK_ALLOWED,
} from '../../../support/listeners';
import { addMember } from '../../../support/team';

describeServer(
  'escalation',
  (server) => {
    /** A farm whose list is three workers, five minutes apart. Its owner is not on it. */
    async function addListedFarm(fields?: DeviceFields) {
      const house = await addWatchedHouse(server, {}, fields);
      async function addWorker() {
        const member = await addMember(server, house.farm, 'worker');
        onTestFinished(() => member.own.put('/notifications/settings', { enabled: false }));
        return { ...member, browser: await addBrowser(member) };
      }
      const people = [await addWorker(), await addWorker(), await addWorker()] as const;
      await house.farm.put('/team/escalation', { people: people.map(({ id }) => id), minutes: 5 });
      const browsers = [...people.map(({ browser }) => browser), house.browser];
      return {
        ...house,
        people,
        /** How many messages the three have had, and then the owner. */
        counts: () => browsers.map(({ requests }) => requests.length),
        turns: async () =>
          (await house.timeline())
            .filter(({ type }) => type === 'escalation')
            .map(
              ({ outcome, to }) =>
                `${outcome} ${people.findIndex(({ username }) => username === to) + 1}`,
            ),
      };
    }

    it('tells the second on time across a restart, and the third never once that one answers', async () => {
      const { farm, people, read, counts, newest, turns } = await addListedFarm();
      const hook = await addWebhook(farm);
      await read({ temperature: 35 });
      expect(counts()).toEqual([1, 0, 0, 0]);
      expect(hook.heard()).toEqual(['raised temperature_high']);

      await server.deliver(2 * MINUTE);
      await server.restart(5 * SECOND);
      await server.deliver(3 * MINUTE - 5 * SECOND - 1);
      expect(counts()).toEqual([1, 0, 0, 0]);
      await server.deliver(1);
      expect(await people[1].browser.messages()).toMatchObject([
        { event: 'escalated', title: expect.stringContaining('nobody has answered') },
      ]);

      await people[1].post(`/sensor-alerts/${(await newest()).id}/acknowledge`);
      await server.restart();
      for (let step = 0; step < 4; step++) await read({ temperature: 35 }, 5 * MINUTE);
      expect(counts()).toEqual([1, 1, 0, 0]);
      expect(await turns()).toEqual(['called 1', 'called 2']);

      await read({ temperature: 38 });
      expect(await people[0].browser.heard()).toEqual([
        'raised temperature_high',
        'worsened temperature_high',
      ]);
    });

    it('skips whoever has alarms switched off, starts over, and stops when the alarm ends', async () => {
      const { people, read, counts, turns } = await addListedFarm();
      await people[1].put('/notifications/settings', { criticalAlerts: false });
      await read({ temperature: 35 });
      await server.deliver(5 * MINUTE);
      await server.deliver(5 * MINUTE);
      await read();
      await server.deliver(10 * MINUTE);
      expect(counts()).toEqual([2, 0, 1, 0]);
      expect(await turns()).toEqual(['called 1', 'passed_over 2', 'called 3', 'called 1']);
    });

    it('does not wait for a person whose message fails, or who is removed', async () => {
      const { farm, people, read, counts } = await addListedFarm();
      people[0].browser.answer = 410;
      await read({ temperature: 35 });
      await server.deliver();
      expect(counts()).toEqual([1, 1, 0, 0]);
      await farm.delete(`/team/members/${people[1].id}`);
      await server.deliver();
      expect(counts()).toEqual([1, 1, 1, 0]);
    });

    it('tells everyone when nobody on the list can be reached', async () => {
      const { people, read, counts, turns } = await addListedFarm();
      for (const person of people) await person.put('/notifications/settings', { enabled: false });
      await read({ temperature: 35 });
      await server.deliver(5 * MINUTE);
      expect(counts()).toEqual([0, 0, 0, 2]);
      expect((await turns()).slice(2)).toEqual(['passed_over 3', 'everyone 0', 'everyone 0']);
    });

    it('hands an alarm to everyone, with their reminders, when the list is emptied', async () => {
      const { farm, read, counts } = await addListedFarm();
      await read({ temperature: 35 });
      await farm.put('/team/escalation', { people: [], minutes: 5 });
      await server.deliver();
      await server.deliver(5 * MINUTE);
      expect(counts()).toEqual([3, 2, 2, 2]);
    });

    it('takes a warning down the list once, and a test alarm to everyone', async () => {
      const { farm, read, counts } = await addListedFarm();
      await read({ humidity: 80 });
      for (let step = 0; step < 4; step++) await server.deliver(5 * MINUTE);
      expect(counts()).toEqual([1, 1, 1, 0]);
      await farm.post('/notifications/test-alarm');
      await server.deliver();
      expect(counts()).toEqual([2, 2, 2, 1]);
    });

    it('keeps houses that fell silent together in one message for each person', async () => {
      const settings = { offlineAfterSeconds: 60 };
      const { farm, people, read } = await addListedFarm({ settings });
      const other = await farm.addDevice({ settings });
      await read();
      server.clock.advance(10 * SECOND);
      await other.send();
      for (const seconds of [50, 10, 290, 10]) await server.deliver(seconds * SECOND);
      expect(await people[0].browser.heard()).toEqual(['raised connection_lost']);
      expect(await people[1].browser.heard()).toEqual(['escalated connection_lost']);
    });

    it('takes no viewer, stranger or double on its list', async () => {
      const farm = await server.addFarm();
      const viewer = await addMember(server, farm, 'viewer');
      const put = (people: string[]) =>
        farm.call('PUT', '/team/escalation', { body: { people, minutes: 5 } });
      expectError(await put([viewer.id]), 400, 'cannot_answer_alarms');
      expectError(await put([(await server.admin()).user.id]), 400, 'cannot_answer_alarms');
      expectError(await put([farm.user.id, farm.user.id]), 400, 'invalid_input', /once/);
    });
  },
  LOOPBACK_ALLOWED,
);
