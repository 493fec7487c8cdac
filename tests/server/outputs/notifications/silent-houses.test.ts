import { expect, it } from 'vitest';
import type { TestDevice } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { kindsOf, MINUTE, PROMPT, SECOND } from '../../../support/house';
import { addWatchedHouse, addWebhook, LOOPBACK_ALLOWED } from '../../../support/listeners';

describeServer(
  'houses that fall silent',
  (server) => {
    async function addHouses(count: number, settings: object = {}) {
      const house = await addWatchedHouse(server, settings, { name: 'House 1', ...PROMPT });
      const devices = [house.device];
      while (devices.length < count)
        devices.push(await house.farm.addDevice({ name: `House ${devices.length + 1}` }));
      return { ...house, devices, hook: await addWebhook(house.farm) };
    }

    /** Each reports every 30 seconds, and they take turns evenly. */
    async function report(devices: TestDevice[], rounds: number) {
      for (let round = 0; round < rounds; round++) {
        for (const device of devices) {
          await server.pass(Math.round((30 * SECOND) / devices.length));
          await device.send();
        }
        await server.deliver();
      }
    }

    async function wait(seconds: number, step = 5) {
      for (let done = 0; done < seconds; done += step) await server.deliver(step * SECOND);
    }

    it('bring one message a person when twelve go together, and one when they return', async () => {
      const { farm, devices, browser, hook } = await addHouses(12);
      await report(devices, 3);
      await wait(90);
      expect(kindsOf((await farm.summary()).alarms)).toEqual(Array(12).fill('device_offline'));
      const pushes = await browser.messages();
      expect(pushes).toMatchObject([
        {
          alert_type: 'connection_lost',
          body: expect.stringMatching(/^12 devices: House 1, House 2, /),
        },
      ]);
      expect(hook.heard()).toEqual(['raised connection_lost']);
      expect(hook.events()[0].alerts).toHaveLength(12);

      await server.deliver(5 * MINUTE);
      await server.anonymous.post('/notifications/acknowledge', pushes[0].acknowledge);
      const { alarms } = await farm.summary();
      expect(alarms).toMatchObject(Array(12).fill({ acknowledged_by: farm.username }));
      await report(devices, 1);
      expect(await browser.heard()).toEqual([
        'raised connection_lost',
        'reminder connection_lost',
        'resolved connection_lost',
      ]);
    });

    it('bring one alarm when the server was down and eleven of twelve return', async () => {
      const { farm, devices, browser, hook } = await addHouses(12);
      await report(devices, 3);
      await devices[0]?.send({ humidity: 80, timestamp: server.clock.iso(1) });
      await server.deliver();
      await server.restart(5 * MINUTE);
      await report(devices.slice(0, 11), 4);

      const { alerts } = await farm.get('/sensor-alerts');
      expect(kindsOf(alerts)).toEqual(['device_offline', 'humidity_high', 'system_error']);
      expect(alerts[0].device_name).toBe('House 12');
      expect(await browser.heard()).toEqual(['raised humidity_high', 'raised device_offline']);
      expect(hook.heard().filter((line) => line.startsWith('raised'))).toEqual([
        'raised humidity_high',
        'raised system_error',
        'raised device_offline',
      ]);
    });

    it('do not wait when the others are reporting, however short their windows', async () => {
      const { farm, devices, hook } = await addHouses(2);
      for (const { path } of devices)
        await farm.put(`${path}/settings`, { offlineAfterSeconds: 5 });
      await devices[0]?.send();
      for (let second = 0; second < 5; second++) {
        await devices[1]?.send();
        await server.deliver(SECOND);
      }
      expect(hook.heard()).toEqual(['raised device_offline']);
    });

    it("wait for a user's own threshold, which delays nobody else", async () => {
      const house = await addHouses(1, { connectionTimeouts: { offlineThreshold: 2.5 } });
      await house.read();
      await server.deliver(149 * SECOND);
      expect(house.hook.heard()).toEqual(['raised device_offline']);
      expect(await house.timeline()).toContainEqual(
        expect.objectContaining({ type: 'held', reason: 'offline_threshold' }),
      );
      expect(await house.browser.heard()).toEqual([]);
      await server.deliver(SECOND);
      expect(await house.browser.heard()).toEqual(['raised device_offline']);
    });

    it('tell a user nothing of an outage shorter than their threshold', async () => {
      const house = await addHouses(1, { connectionTimeouts: { offlineThreshold: 5 } });
      await house.read();
      await server.deliver(2 * MINUTE);
      await house.read();
      for (let minute = 0; minute < 5; minute++) await house.read({}, 50 * SECOND);
      expect(await house.browser.heard()).toEqual([]);
      expect(house.hook.heard()).toEqual(['raised device_offline', 'resolved device_offline']);
    });

    it.for([
      [{}, ['raised', 'critical_offline', 'resolved']],
      [{ enableCriticalAlerts: false }, ['raised', 'resolved']],
      [{ enableReconnectionAlerts: false }, ['raised', 'critical_offline']],
    ] as const)('with %j bring %j', async ([choice, expected]) => {
      const connectionNotifications = {
        enablePeriodicReminders: false,
        criticalThreshold: 20,
        ...choice,
      };
      const house = await addHouses(1, { connectionNotifications });
      await house.read();
      await server.deliver(MINUTE);
      await server.deliver(19 * MINUTE - 1);
      expect(house.browser.requests).toHaveLength(1);
      await server.deliver(1);
      await server.deliver(60 * MINUTE);
      await house.read();
      expect(await house.browser.heard()).toEqual(
        expected.map((event) => `${event} device_offline`),
      );
    });
  },
  LOOPBACK_ALLOWED,
);
