import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { MINUTE, SECOND } from '../../../support/house';
import {
  addBrowser,
  addWatchedHouse,
  addWebhook,
  LOOPBACK_ALLOWED,
  startMailingServer,
} from '../../../support/listeners';
import { addMember } from '../../../support/team';

const CALL_TO_GO = /Go to the house|nobody has answered/;

function recover(...receivers: { answer: unknown; requests: unknown[] }[]) {
  for (const receiver of receivers) Object.assign(receiver, { answer: 200, requests: [] });
}

describeServer(
  'a message that waits for a retry',
  (server) => {
    it('says that the alarm happened and ended, once, and a webhook sees its start first', async () => {
      const house = await addWatchedHouse(server);
      const hook = await addWebhook(house.farm);
      hook.answer = 503;
      house.browser.answer = 503;
      await house.read({ temperature: 35 });
      await house.read({ temperature: 35 }, 5 * MINUTE);
      recover(hook, house.browser);
      await house.read({}, SECOND);
      expect(hook.heard()).toEqual([]);
      await server.deliver(MINUTE);

      const pushes = await house.browser.messages();
      expect(pushes).toMatchObject([
        {
          title: expect.stringMatching(/\(ended\)$/),
          requireInteraction: false,
          acknowledge: null,
        },
      ]);
      expect(pushes[0].body).toMatch(/Reached 35.0.*came back inside/);
      expect(hook.heard()).toEqual(['raised temperature_high', 'resolved temperature_high']);
      expect(JSON.stringify([pushes, hook.events()])).not.toMatch(CALL_TO_GO);
      const timeline = await house.timeline();
      expect(timeline.filter(({ status }) => status === 'delivered')).toMatchObject(
        Array(3).fill({ at: server.clock.iso() }),
      );
      expect(timeline.filter(({ type }) => type === 'skipped')).toMatchObject(
        Array(2).fill({ reason: 'ended' }),
      );
    });

    it('is dropped when it is a step of the list, and the person has heard already', async () => {
      const house = await addWatchedHouse(server);
      await house.farm.put('/team/escalation', { people: [house.farm.user.id], minutes: 5 });
      await house.read({ temperature: 35 });
      house.browser.answer = 503;
      await server.deliver(5 * MINUTE);
      await server.deliver();
      await house.acknowledge();
      recover(house.browser);
      await server.deliver(MINUTE);
      expect(await house.browser.heard()).toEqual([]);
    });

    it.for([500, 200])(
      'never ends on an all-clear while the house is hot again, after answers of %i',
      async (answer) => {
        const house = await addWatchedHouse(server);
        const hook = await addWebhook(house.farm);
        hook.answer = house.browser.answer = answer;
        // With healthy receivers, one batch makes all three steps fall due together.
        const readings = [35, 24, 41].map((temperature, index) => ({
          temperature,
          timestamp: server.clock.iso((index - 2) * SECOND),
        }));
        if (answer === 200) await house.device.send(readings);
        else {
          for (const { temperature } of readings) await house.read({ temperature });
          recover(hook, house.browser);
        }
        for (let left = 4; left > 0; left -= 1) await server.deliver(MINUTE);

        const events = hook.events().filter(({ alert }) => alert.alert_type === 'temperature_high');
        expect(events.map(({ event, alert, value }) => [event, alert.value, value])).toEqual([
          ['raised', 35, null],
          ['resolved', 35, null],
          ['raised', 41, 41],
        ]);
        expect(events[1].text).toMatch(/\(an earlier alarm\).*raised again/);
        expect(events[1].text).not.toContain('41.0');
        expect(await house.browser.messages()).toMatchObject([
          { body: expect.stringContaining('Reached 41.0'), requireInteraction: true },
        ]);
      },
    );

    it('keeps an end that a webhook missed until the next alarm is over too', async () => {
      const house = await addWatchedHouse(server, {
        connectionNotifications: { enablePeriodicReminders: false },
      });
      const hook = await addWebhook(house.farm);
      await house.read({ temperature: 35 });
      hook.answer = 500;
      await house.read({ temperature: 24 });
      const refusedAt = hook.requests.length;
      // It recovers between the old alarm's end and the new one's start.
      Object.defineProperty(hook, 'answer', {
        get: () => (hook.requests.length > refusedAt + 1 ? 200 : 500),
      });
      await house.read({ temperature: 41 }, SECOND);
      await server.deliver(20 * MINUTE);
      const steps = () => hook.events().map(({ event, alert }) => `${event} ${alert.value}`);
      expect(steps().slice(refusedAt)).toEqual(['resolved 35', 'raised 41']);
      await house.read({ temperature: 24 });
      expect(steps().slice(refusedAt + 2)).toEqual(['resolved 35', 'resolved 41']);
    });

    it('quotes no reading of a later excursion that is waiting out its delay', async () => {
      const house = await addWatchedHouse(server);
      const hook = await addWebhook(house.farm);
      await house.read({ temperature: 35 });
      hook.answer = 500;
      await house.read({ temperature: 24 });
      await house.set({ alarmDelaySeconds: 600 });
      await house.read({ temperature: 41 });
      recover(hook);
      await server.deliver(MINUTE);
      const end = hook.events().find(({ event }) => event === 'resolved');
      expect(end.text).not.toContain('41.0');
    });

    it('says who has answered', async () => {
      const house = await addWatchedHouse(server);
      const worker = await addMember(server, house.farm, 'worker');
      house.browser.answer = 503;
      await house.read({ temperature: 35 });
      await worker.post(`/sensor-alerts/${(await house.newest()).id}/acknowledge`);
      recover(house.browser);
      await server.deliver(MINUTE);
      const [{ body }] = await house.browser.messages();
      expect(body).toContain(`Acknowledged by ${worker.username}.`);
      expect(body).not.toMatch(CALL_TO_GO);
    });

    it('does not call a device back that is offline again', async () => {
      const house = await addWatchedHouse(server, {}, { settings: { offlineAfterSeconds: 60 } });
      await house.read();
      await server.deliver(MINUTE);
      house.browser.answer = 503;
      await house.read();
      recover(house.browser);
      await server.deliver(MINUTE);
      expect(await house.browser.heard()).toEqual(['raised device_offline']);
    });

    it('does not say "for a long time" of a silence that was answered', async () => {
      const house = await addWatchedHouse(server, {}, { settings: { offlineAfterSeconds: 60 } });
      const hook = await addWebhook(house.farm);
      await house.read();
      await server.deliver(MINUTE);
      await house.acknowledge();
      await server.deliver(35 * MINUTE);
      expect(await house.browser.heard()).toEqual(['raised device_offline']);
      expect(hook.heard()).toEqual(['raised device_offline', 'acknowledged device_offline']);
    });

    it.for([
      ['PUT', '/mode', { mode: 'paused', minutes: 30 }, /paused/],
      ['PUT', '/mode', { mode: 'empty' }, /empty/],
      ['PUT', '/settings', { temperatureHigh: 40 }, /limits? (were )?changed/],
      ['PUT', '/settings', { notFitted: ['temperature'] }, /not fitted/],
      ['DELETE', '', undefined, /removed/],
    ] as const)(
      'gives the reason when %s %s %j ends its alarm',
      async ([method, path, body, why]) => {
        const house = await addWatchedHouse(server);
        const hook = await addWebhook(house.farm);
        const browser = await addBrowser(house.farm);
        browser.answer = 503;
        await house.read({ temperature: 35 });
        await house.farm.call(method, house.device.path + path, { body });
        recover(browser);
        await server.deliver(MINUTE);
        const [push] = await browser.messages();
        expect(push.title).toMatch(why);
        for (const text of [push.body, hook.events()[1].text]) {
          expect(text).toMatch(why);
          expect(text).toContain('The problem may still be there.');
          expect(text).not.toContain('ended');
        }
      },
    );
  },
  LOOPBACK_ALLOWED,
);

it('words an e-mail afresh at each attempt', async () => {
  const { server, mail } = await startMailingServer();
  const house = await addWatchedHouse(server);
  mail.answer = 451;
  await house.read({ temperature: 35 });
  mail.answer = 250;
  await house.report({}, SECOND);
  await server.deliver(MINUTE);
  expect(mail.mails.map(({ text }) => CALL_TO_GO.test(text))).toEqual([true, false]);
});
