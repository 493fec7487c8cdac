import { expect, it } from 'vitest';
import type { Json, TestDevice } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { MINUTE, PROMPT, SECOND } from '../../../support/house';
import {
  addBrowser,
  addWatchedHouse,
  addWebhook,
  LOOPBACK_ALLOWED,
  PATIENT,
} from '../../../support/listeners';
import { addMember } from '../../../support/team';

const NO_REMINDERS = { connectionNotifications: { enablePeriodicReminders: false } };

describeServer(
  'messages about houses',
  (server) => {
    /** House 3, whose first device has the house's name, and these devices beside it. */
    async function addHouseOf(names: string[], fields: object = PATIENT) {
      const house = await addWatchedHouse(server, NO_REMINDERS, { ...fields, name: 'House 3' });
      const [{ id }] = (await house.farm.get('/houses')).houses;
      const devices: TestDevice[] = [house.device];
      for (const name of names) {
        devices.push(await house.farm.addDevice({ ...fields, name, house_id: id }));
      }
      return { ...house, id, devices, hook: await addWebhook(house.farm) };
    }

    async function sendAll(devices: readonly TestDevice[], values?: object) {
      server.clock.advance(10 * SECOND);
      for (const device of devices) {
        await device.send(values);
        await server.deliver();
      }
    }

    it('names the hot probe, and says no more when the other four follow', async () => {
      const { farm, id, devices, browser, hook } = await addHouseOf([]);
      const probes = (...values: number[]) => ({
        sensors: Object.fromEntries(values.map((temperature, at) => [`p${at}`, { temperature }])),
      });
      await sendAll(devices, probes(29, 29, 29, 29, 29));
      const far = (await farm.get(`/houses/${id}`)).house.sensors.find(
        ({ key }: Json) => key === 'p4',
      );
      await farm.put(`/sensors/${far.id}`, { label: 'far end' });
      await sendAll(devices, probes(29, 29, 29, 29, 30.9));
      await sendAll(devices, probes(31, 31, 31, 31, 31));
      expect(await browser.messages()).toMatchObject([
        { title: 'House 3, far end: Temperature too high' },
      ]);
      expect(hook.events()).toMatchObject([
        { alert: { house_id: id, sensors: [{ id: far.id, label: 'far end', value: 30.9 }] } },
      ]);
    });

    it('is one for a hot house with five devices', async () => {
      const { devices, browser, hook } = await addHouseOf(['B', 'C', 'D', 'E']);
      await sendAll(devices, { temperature: 35 });
      expect(await browser.heard()).toEqual(['raised temperature_high']);
      expect(hook.heard()).toEqual(['raised temperature_high']);
    });

    it('names each house of an outage once, with its devices unless all are silent', async () => {
      const { farm, devices, browser } = await addHouseOf(['Far box', 'Meter'], PROMPT);
      const other = await farm.addDevice({ ...PROMPT, name: 'House 4' });
      await sendAll([...devices, other]);
      await server.deliver(MINUTE);
      await sendAll([...devices.slice(1), other]);
      await server.deliver(20 * SECOND);
      await sendAll(devices.slice(0, 1));
      await server.deliver(40 * SECOND);
      await sendAll(devices.slice(0, 1));
      await server.deliver(30 * SECOND);
      expect((await browser.messages()).map(({ body }) => body.split('. ')[0])).toEqual([
        '4 devices: House 3, House 4',
        '4 devices: House 3, House 4',
        '3 devices: House 3 (Far box, Meter), House 4',
      ]);
    });

    it("puts an outage of one house under that house's name", async () => {
      const { id, devices, hook } = await addHouseOf(['Far box'], PROMPT);
      await sendAll(devices);
      await server.deliver(MINUTE);
      expect(hook.events()).toMatchObject([
        { text: expect.stringMatching(/^House 3: Connection lost/), alert: { house_id: id } },
      ]);
    });

    it('gives each wrong clock of one message its own error', async () => {
      const { farm, device, hook } = await addHouseOf([], PROMPT);
      const other = await farm.addDevice({ ...PROMPT, name: 'House 4' });
      await sendAll([device, other]);
      await device.send({ temperature: 25, timestamp: server.clock.iso(-599 * SECOND) });
      await other.send({ temperature: 25, timestamp: server.clock.iso(-60 * MINUTE) });
      await server.deliver(MINUTE);
      const [{ text, alert }] = hook.events();
      expect(text).toMatch(/House 3: Its clock [^.]* 10 minutes\. House 4: Its clock [^.]* 1 hour/);
      expect(alert.details.clock_offset_seconds).toBeUndefined();
    });

    it('tells of lost power again when the generator stops, and goes down the list anew', async () => {
      const { farm, read, acknowledge, browser, hook } = await addHouseOf([]);
      const worker = await addMember(server, farm, 'worker');
      const second = await addBrowser(worker);
      await farm.put('/team/escalation', { people: [farm.user.id, worker.id], minutes: 5 });
      await read({ mains: false, generator: false });
      await read({ mains: false, generator: true });
      await acknowledge();
      await read({ mains: false, generator: false });
      expect(await browser.messages()).toMatchObject([
        { title: 'House 3: Mains power lost', type: 'critical' },
        { type: 'critical', body: expect.stringMatching(/^The generator has stopped/) },
      ]);
      expect(hook.heard().at(-1)).toBe('worsened power_lost');
      const { rows } = await farm.get('/notifications/bell');
      expect(rows[0]).toMatchObject({ event: 'worsened', type: 'critical', manner: 'aloud' });
      await server.deliver(5 * MINUTE);
      expect(await second.heard()).toEqual(['escalated power_lost']);
    });

    it('tells of heat that outgrows the weather, even to one who wants no warnings', async () => {
      const { farm, device, read, browser, hook } = await addHouseOf([]);
      const worker = await addMember(server, farm, 'worker');
      const second = await addBrowser(worker);
      await worker.put('/notifications/settings', { criticalOnly: true });
      await farm.put('/team/escalation', { people: [farm.user.id, worker.id], minutes: 5 });
      await farm.post('/flocks', {
        devices: [device.id],
        placed_on: server.clock.iso().slice(0, 10),
        preset: 'custom',
        curve: [{ day: 0, target: 21 }],
        alarms: { hotWeatherOffset: 3, alarmDelaySeconds: 0, riseDegrees: null },
      });
      await (await farm.addDevice({ ...PATIENT, name: 'Outside' })).send({ temperature: 30 });
      await read({ temperature: 32 });
      await server.deliver(5 * MINUTE);
      await read({ temperature: 33.5 });
      expect((await browser.messages()).at(0)).toMatchObject({ event: 'raised', type: 'warning' });
      expect((await browser.messages()).at(-1)).toMatchObject({
        event: 'worsened',
        type: 'critical',
        body: expect.stringContaining('33.5'),
      });
      expect(await second.heard()).toEqual([]);
      await server.deliver(5 * MINUTE);
      expect(await second.heard()).toEqual(['escalated temperature_high']);
      expect(hook.heard()).toEqual(['raised temperature_high', 'worsened temperature_high']);
    });

    it('tells of water that has stopped', async () => {
      const { device, sendOnly, browser, hook } = await addHouseOf([]);
      const quarters = 3 * 96;
      const rows = Array.from({ length: quarters }, (_, index) => ({
        timestamp: server.clock.iso((index + 1 - quarters) * 15 * MINUTE),
        water: index * 100,
      }));
      await device.sendHistory(rows);
      for (let left = 5; left > 0; left -= 1) {
        await sendOnly({ water: rows.at(-1)?.water }, 15 * MINUTE);
        await server.deliver();
      }
      expect([await browser.heard(), hook.heard()]).toEqual(
        Array(2).fill(['raised water_stopped']),
      );
    });

    it.for([
      ['battery_low', { battery: 5 }],
      ['pressure_high', { static_pressure: 90 }],
      ['pressure_low', { static_pressure: 2 }],
    ] as const)('of %s reach a phone, a webhook and the bell', async ([kind, values]) => {
      const { farm, set, read, browser, hook } = await addHouseOf([]);
      await set({ pressureLow: 10, pressureHigh: 60 });
      await read(values);
      expect([await browser.heard(), hook.heard()]).toEqual(Array(2).fill([`raised ${kind}`]));
      expect((await farm.get('/notifications/bell')).rows).toMatchObject([
        { alert: { alert_type: kind }, manner: 'aloud', is_current: true },
      ]);
    });
  },
  LOOPBACK_ALLOWED,
);
