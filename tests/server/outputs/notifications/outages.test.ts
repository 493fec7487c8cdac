import { expect, it } from 'vitest';
import { GOOD_AIR, type Json } from '../../../support/api';
import { describeEachDatabase } from '../../../support/both-databases';
import { HOUR, SECOND } from '../../../support/house';
import {
  addBrowser,
  addWatchedHouse,
  addWebhook,
  closedAfterTest,
  LOOPBACK_ALLOWED,
} from '../../../support/listeners';
import { addMember } from '../../../support/team';
import { startTestServer } from '../../../support/test-server';

const NO_REMINDERS = { connectionNotifications: { enablePeriodicReminders: false } };
const SIX_MINUTELY = [60, 60, 60, 60, 60, 60];
const MIXED = [10, 60, 300];
const TICK_SECONDS = 10;

const eventsOf = (messages: Json[]): string[] => messages.map(({ event }) => event);

describeEachDatabase('an outage', (newDatabase) => {
  /** Houses that report every so many seconds, those of a minute ten seconds apart. */
  async function addHouses(paces: number[], settings: object = NO_REMINDERS) {
    const frozenAt = Date.parse('2026-06-10T12:00:00Z');
    const options = { ...LOOPBACK_ALLOWED, frozenAt, databaseUrl: await newDatabase() };
    const server = closedAfterTest(await startTestServer(options));
    const house = await addWatchedHouse(server, settings, { name: 'House 1' });
    const devices = [house.device];
    while (devices.length < paces.length) {
      devices.push(await house.farm.addDevice({ name: `House ${devices.length + 1}` }));
    }
    const reports = paces.map((pace, index) => ({
      pace,
      phase: pace === 60 ? index * TICK_SECONDS : 0,
    }));
    for (const [index, { pace, phase }] of reports.entries()) {
      const last = phase === 0 ? 0 : phase - pace;
      const readings = [4, 3, 2, 1, 0].map((back) => ({
        ...GOOD_AIR,
        timestamp: server.clock.iso((last - back * pace) * SECOND),
      }));
      await devices[index]?.post('/ingest', readings);
    }
    await server.deliver();
    const hook = await addWebhook(house.farm);
    let second = 0;

    /** Lets time go by, with only these houses, counted from 1, alive. */
    async function run(seconds: number, alive: number[] = []) {
      for (const end = second + seconds; second < end; ) {
        second += TICK_SECONDS;
        server.clock.advance(TICK_SECONDS * SECOND);
        for (const [index, { pace, phase }] of reports.entries()) {
          if (alive.includes(index + 1) && second % pace === phase) await devices[index]?.send();
        }
        await server.deliver();
      }
    }
    return { ...house, server, hook, run, all: paces.map((_, index) => index + 1) };
  }

  it.for([[SIX_MINUTELY], [MIXED]])(
    'of houses with paces %j is one message and one all-clear',
    async ([paces = []]) => {
      const { farm, browser, hook, run, all } = await addHouses(paces);
      await run(800);
      const { alarms } = await farm.summary();
      expect(alarms).toHaveLength(paces.length);
      const [first, ...others] = await browser.messages();
      expect(others).toEqual([]);
      const raisedAt = Math.min(...alarms.map(({ timestamp }: Json) => Date.parse(timestamp)));
      expect(Date.parse(first.timestamp) - raisedAt).toBeLessThanOrEqual(30 * SECOND);
      expect(first.alert_type).toBe('connection_lost');
      for (const [index, pace] of paces.entries()) {
        expect(first.body.includes(`House ${index + 1}`), first.body).toBe(pace <= 60);
      }

      await run(120, [1]);
      await run(310, all);
      const messages = await browser.messages();
      expect(eventsOf(messages)).toEqual(['raised', 'resolved']);
      expect(messages[1]).toMatchObject({
        tag: first.tag,
        body: expect.stringMatching(`^${paces.length} devices: `),
      });
      expect(hook.heard()).toEqual(['raised connection_lost', 'resolved connection_lost']);
      const [start, end] = hook.events();
      expect(end.alert.id).toBe(start.alert.id);
      expect(end.alerts).toMatchObject(paces.map(() => ({ resolved_reason: 'reconnected' })));
      expect(new Set(hook.events().map(({ outage_id }) => outage_id))).toEqual(
        new Set([first.tag]),
      );
    },
  );

  it('takes in a slow house whose alarm comes after the power is back', async () => {
    const { farm, browser, run, all } = await addHouses(MIXED);
    await run(700);
    await run(210, all);
    expect((await farm.get('/sensor-alerts')).alerts).toHaveLength(3);
    expect(eventsOf(await browser.messages())).toEqual(['raised', 'resolved']);
  });

  it('is repeated in one message, and is said once to be long', async () => {
    const settings = { connectionNotifications: { criticalThreshold: 8 } };
    const { browser, run } = await addHouses([10, 60, 60, 300], settings);
    await run(1000);
    const messages = await browser.messages();
    expect(eventsOf(messages).sort()).toEqual([
      'critical_offline',
      'raised',
      'reminder',
      'reminder',
      'reminder',
    ]);
    expect(messages.at(-1).body).toMatch(/^4 devices: /);
  });

  it('goes down the escalation list as one', async () => {
    const { server, farm, browser, run, all } = await addHouses(MIXED);
    const worker = await addMember(server, farm, 'worker');
    const second = await addBrowser(worker);
    await farm.put('/team/escalation', { people: [farm.user.id, worker.id], minutes: 5 });
    await run(750);
    await run(300, all);
    expect(eventsOf(await browser.messages())).toEqual(['raised', 'escalated', 'resolved']);
    expect(eventsOf(await second.messages())).toEqual(['escalated', 'resolved']);
  });

  it('that was answered stays quiet when its later houses join', async () => {
    const { server, browser, run } = await addHouses(MIXED, {});
    await run(100);
    const [{ acknowledge }] = await browser.messages();
    await server.anonymous.post('/notifications/acknowledge', acknowledge);
    await run(800);
    expect(eventsOf(await browser.messages())).toEqual(['raised']);
  });

  it('tells of a house that stays dead, and leaves it out of the all-clear', async () => {
    const { browser, hook, run, all } = await addHouses(MIXED);
    await run(600);
    await run(430, [1, 2]);
    expect((await browser.messages()).slice(1)).toMatchObject([
      { event: 'raised', title: 'House 3: Device offline' },
      { event: 'resolved', body: expect.stringMatching(/^2 devices: .*Still offline: House 3\.$/) },
    ]);
    expect(hook.heard().slice(1)).toEqual(['raised device_offline', 'resolved connection_lost']);
    await run(300, all);
    expect((await browser.messages()).slice(3)).toMatchObject([{ title: 'House 3: Back online' }]);
  });

  it('says in its all-clear that an overdue house is not back', async () => {
    const { browser, run } = await addHouses([10, 600]);
    await run(700);
    await run(680, [1]);
    expect((await browser.messages()).slice(1)).toMatchObject([
      { title: 'House 1: Back online', body: expect.stringContaining('Still offline: House 2.') },
    ]);
  });

  it("lists in a webhook's all-clear a house that is lost again, and does not call it back", async () => {
    const { hook, run } = await addHouses([10, 10, 10]);
    await run(120);
    await run(60, [1, 2]);
    await run(120, [2]);
    await run(10, [2, 3]);
    const { alerts, text } = hook.events().at(-1);
    expect(alerts).toHaveLength(3);
    expect(text).toMatch(/2 devices: House 2, House 3\. .*Still offline: House 1\.$/);
  });

  it('takes in no house that is lost after the clock was set back', async () => {
    const { server, browser, run } = await addHouses([10, 10]);
    await run(120, [2]);
    await server.deliver(-3 * HOUR);
    await run(120, [2]);
    await run(120);
    expect((await browser.messages()).at(-1).title).toBe('House 2: Device offline');
  });

  it('does not hide a house that is lost later, or wait for it', async () => {
    const { browser, run } = await addHouses([10, 10]);
    await run(120, [2]);
    await run(90);
    await run(10, [1]);
    expect(await browser.messages()).toMatchObject([
      { title: 'House 1: Device offline' },
      { title: 'House 2: Device offline' },
      { title: 'House 1: Back online', body: expect.stringContaining('Still offline: House 2.') },
    ]);
  });
});
