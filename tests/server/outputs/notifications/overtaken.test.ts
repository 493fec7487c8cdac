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
