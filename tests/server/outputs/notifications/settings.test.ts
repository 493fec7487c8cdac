import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { DAY, expectError, HOUR, MINUTE, PROMPT } from '../../../support/house';
import { addBrowser, addWatchedHouse, LOOPBACK_ALLOWED } from '../../../support/listeners';

const PATH = '/notifications/settings';
const ALL = ['temperature_high', 'humidity_high', 'device_offline', 'back'];
const without = (...some: string[]) => ALL.filter((each) => !some.includes(each));

describeServer(
  'delivery settings',
  (server) => {
    it('start as specified, and a change leaves the rest as it is', async () => {
      const farm = await server.addFarm();
      const defaults = await farm.get(PATH);
      expect(defaults).toMatchObject({
        criticalAlerts: true,
        connectionAlerts: true,
        sensorAlerts: true,
        systemAlerts: false,
        sound: true,
        vibration: true,
        quietHours: { enabled: false, start: '22:00', end: '07:00' },
        connectionTimeouts: { offlineThreshold: 1 },
        connectionNotifications: { reminderInterval: 5, criticalThreshold: 30 },
        emailUnavailable: 'smtp_not_set',
      });
      await Promise.all([
        farm.put(PATH, { sound: false }),
        farm.put(PATH, { quietHours: { end: '05:30' } }),
      ]);
      const quietHours = { ...defaults.quietHours, end: '05:30' };
      expect(await farm.get(PATH)).toEqual({ ...defaults, sound: false, quietHours });

      for (const [body, cause] of [
        [{ quietHours: { start: '24:00' } }, /^quietHours.start: must be a time/],
        [{ connectionTimeouts: { offlineThreshold: 0.75 } }, /offlineThreshold/],
        [{ connectionNotifications: { reminderInterval: 61 } }, /reminderInterval/],
        [{ language: 'fr' }, /^language/],
      ] as const) {
        expectError(await farm.call('PUT', PATH, { body }), 400, 'invalid_input', cause);
      }
    });

    it.for([
      [{}, ALL],
      [{ enabled: false }, []],
      [{ criticalAlerts: false }, ['humidity_high']],
      [{ sensorAlerts: false }, without('humidity_high')],
      [{ connectionAlerts: false }, without('back')],
      [{ criticalOnly: true }, without('humidity_high', 'back')],
    ] as const)('with %j let through %j', async ([settings, expected]) => {
      const { read, browser } = await addWatchedHouse(server, settings, PROMPT);
      await read({ temperature: 35, humidity: 80 });
      await server.deliver(MINUTE);
      await read();
      const heard = (await browser.messages()).map(({ event, alert_type }) =>
        event === 'resolved' ? 'back' : alert_type,
      );
      expect(heard).toEqual(expected);
    });

    it('tell of a time with no server only those who ask for system alerts', async () => {
      const houses = [
        await addWatchedHouse(server, {}, {}),
        await addWatchedHouse(server, { systemAlerts: true }, {}),
      ];
      for (const house of houses) await house.read();
      await server.restart(5 * MINUTE);
      await server.deliver();
      expect(await Promise.all(houses.map(({ browser }) => browser.heard()))).toEqual([
        [],
        ['raised system_error'],
      ]);
      expect((await houses[1]?.browser.messages())?.[0].body).toContain(
        'not running for 5 minutes',
      );
    });

    it('say how a push sounds and shakes', async () => {
      const { farm, browser } = await addWatchedHouse(server);
      for (const settings of [{}, { vibration: false }, { sound: false, vibration: true }]) {
        await farm.put(PATH, settings);
        await farm.post('/notifications/test');
      }
      const manners = (await browser.messages()).map(({ silent, vibrate }) => [
        silent,
        vibrate?.length,
      ]);
      expect(manners).toEqual([
        [false, 5],
        [false, 0],
        [true, undefined],
      ]);
    });

    it("hold a warning through quiet hours in the farm's zone, and pass a critical alarm", async () => {
      const house = await addWatchedHouse(server, {
        quietHours: { enabled: true },
        connectionNotifications: { enablePeriodicReminders: false },
      });
      await house.farm.put('/farm', { timezone: 'Asia/Karachi' });
      // 18:30 UTC is 23:30 there.
      server.clock.advance(DAY - (server.clock.now() % DAY) + 18.5 * HOUR);
      await house.read({ temperature: 35, humidity: 80, ammonia: 15 }, 0);
      for (let hour = 1; hour <= 7; hour++)
        await house.read({ temperature: 35 + hour / 10, humidity: 80 }, HOUR);
      await server.deliver(30 * MINUTE - 1);
      expect(await house.browser.heard()).toEqual(['raised temperature_high']);

      await server.deliver(1);
      expect(await house.browser.heard()).toEqual([
        'raised temperature_high',
        'raised humidity_high',
      ]);
      expect((await house.timeline())[1]).toMatchObject({ type: 'skipped', reason: 'ended' });
    });

    it('repeat a critical alarm at the reminder interval until it is acknowledged', async () => {
      const house = await addWatchedHouse(server);
      const count = () => house.browser.requests.length;
      await house.read({ humidity: 80 });
      await house.read({ temperature: 31, humidity: 80 });
      await house.read({ temperature: 34, humidity: 80 }, 5 * MINUTE - 1);
      expect(count()).toBe(2);
      await server.deliver(1);
      expect((await house.browser.messages())[2]).toMatchObject({
        event: 'reminder',
        tag: (await house.newest()).id,
        body: expect.stringMatching(/^Latest reading: 34.0\s°C/),
      });

      await house.farm.put(PATH, { connectionNotifications: { reminderInterval: 1 } });
      await server.deliver(MINUTE);
      expect(count()).toBe(4);
      await house.farm.put(PATH, { connectionNotifications: { enablePeriodicReminders: false } });
      await server.deliver(10 * MINUTE);
      expect(count()).toBe(4);
      await house.farm.put(PATH, { connectionNotifications: { enablePeriodicReminders: true } });
      await server.deliver();
      expect(count()).toBe(5);
      await house.acknowledge();
      await server.deliver(30 * MINUTE);
      expect(count()).toBe(5);
    });

    it('remind a browser that subscribes while an alarm goes unanswered', async () => {
      const house = await addWatchedHouse(server);
      await house.farm.post('/notifications/unsubscribe', { endpoint: house.browser.url });
      await house.read({ temperature: 35 });
      expect((await house.timeline())[1]).toMatchObject({ type: 'skipped', reason: 'unreachable' });
      await server.deliver(12 * MINUTE);
      const late = await addBrowser(house.farm);
      await server.deliver();
      expect([await house.browser.heard(), await late.heard()]).toEqual([
        [],
        ['reminder temperature_high'],
      ]);
    });
  },
  LOOPBACK_ALLOWED,
);
