import { expect, it } from 'vitest';
import { GOOD_AIR } from '../../../support/api';
import { describeEachDatabase } from '../../../support/both-databases';
import { addHouse, DAY, HOUR, MINUTE, PROMPT, SECOND } from '../../../support/house';
import {
  addWatchedHouse,
  addWebhook,
  closedAfterTest,
  LOOPBACK_ALLOWED,
} from '../../../support/listeners';
import { addMember } from '../../../support/team';
import {
  startTestServer,
  type TestServer,
  type TestServerOptions,
} from '../../../support/test-server';

const YEAR = 365 * DAY;

describeEachDatabase("the server's clock", (newDatabase) => {
  async function start(options: TestServerOptions = {}) {
    const frozenAt = Date.parse('2026-06-10T12:00:00Z');
    const databaseUrl = await newDatabase();
    return closedAfterTest(
      await startTestServer({ databaseUrl, frozenAt, ...LOOPBACK_ALLOWED, ...options }),
    );
  }

  const WAYS_BACK = {
    'at a start': (server: TestServer) => server.restart(-3 * HOUR),
    'while it runs': (server: TestServer) => server.pass(-3 * HOUR),
  };

  it.each(Object.entries(WAYS_BACK))(
    'set back %s, makes nothing wait longer',
    async (_, setBack) => {
      const server = await start();
      const reminded = await addWatchedHouse(server);
      const answered = await addWatchedHouse(server);
      const retried = await addWatchedHouse(server, { enabled: false });
      const hook = await addWebhook(retried.farm);
      const escalated = await addWatchedHouse(server);
      const paused = await addHouse(server, { settings: { offlineAfterSeconds: 7200 } });
      const silent = await addWatchedHouse(server, {}, PROMPT);
      await escalated.farm.put('/team/escalation', {
        people: [escalated.farm.user.id],
        minutes: 5,
      });
      await paused.farm.put(`${paused.device.path}/mode`, { mode: 'paused', minutes: 5 });
      hook.answer = 500;
      for (const { report } of [reminded, answered, retried, escalated, paused]) {
        await report({ temperature: 40 }, 0);
      }
      await silent.read({}, 0);
      await answered.acknowledge();
      await server.deliver(2 * SECOND);

      await setBack(server);
      hook.answer = 200;
      hook.requests.length = 0;
      await server.deliver(MINUTE);
      expect(hook.heard()).toEqual(['raised temperature_high']);
      expect(await silent.browser.heard()).toEqual(['raised device_offline']);

      await paused.report({ temperature: 40 }, 0);
      await server.deliver(4 * MINUTE);
      expect(await reminded.browser.heard()).toContain('reminder temperature_high');
      expect(await escalated.browser.heard()).toContain('escalated temperature_high');
      expect(await paused.open()).toEqual(['temperature_high']);

      await server.deliver(40 * MINUTE);
      expect(await answered.browser.heard()).toContain('still_open temperature_high');
    },
  );

  it('set back, keeps the limits that were set last, and takes a reading at a time that has one', async () => {
    const server = await start();
    const { device, report, set, open } = await addHouse(server);
    await report({}, 0);
    await server.pass(HOUR);
    await report({}, 0);
    await set({ temperatureHigh: 26 });
    await server.restart(-HOUR);
    expect(await device.send({ temperature: 27 })).toMatchObject({ accepted: 1 });
    expect(await open()).toEqual(['temperature_high']);
  });

  it('a year ahead for a while, deletes and ends nothing', async () => {
    const server = await start({ keepDays: 30 });
    const { farm, device, open } = await addHouse(server);
    const member = await addMember(server, farm, 'worker', { ends_on: '2026-07-01' });
    await device.sendHistory(
      [1, 2, 3].map((days) => ({ timestamp: server.clock.iso(-days * DAY), ...GOOD_AIR })),
    );
    await device.send();

    await server.restart(YEAR);
    await device.send();
    await server.run(23 * HOUR);
    await server.restart();
    await server.deliver(SECOND);
    await server.restart(-YEAR - 23 * HOUR);

    expect(await device.send({ temperature: 42 })).toMatchObject({ accepted: 1 });
    expect(await open()).toEqual(['temperature_high']);
    expect(await device.readings()).toHaveLength(6);
    expect((await farm.summary()).recent_readings_24h).toBe(2);
    expect((await member.call('GET', '/dashboard/summary')).status).toBe(200);
  });

  it('is believed once the server has run a day on it', async () => {
    const server = await start({ keepDays: 30 });
    const { farm, device } = await addHouse(server);
    await addMember(server, farm, 'worker', { ends_on: '2026-07-01' });
    await device.send();
    await server.restart(YEAR);
    await server.run(DAY);
    await server.restart();
    await server.deliver();
    const owner = await server.signIn(farm.username);
    await expect.poll(async () => (await owner.get('/readings')).length).toBe(0);
    expect((await owner.get('/team/changes')).changes[0].action).toBe('member_expired');

    await server.restart(-YEAR - DAY);
    expect(await device.send({ temperature: 42 })).toMatchObject({ accepted: 1 });
  });
});
