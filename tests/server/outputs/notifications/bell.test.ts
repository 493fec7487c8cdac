import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { type Caller, GOOD_AIR, type Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { withDatabase } from '../../../support/database';
import { expectError, MINUTE } from '../../../support/house';
import { addMember } from '../../../support/team';

const BELL = '/notifications/bell';
const SETTINGS = '/notifications/settings';
const threshold = (offlineThreshold: number) => ({ connectionTimeouts: { offlineThreshold } });
const rowsOf = async (user: Caller): Promise<Json[]> => (await user.get(BELL)).rows;
const eventsOf = async (user: Caller) => (await rowsOf(user)).map(({ event }) => event);

describeServer('the bell', (server) => {
  async function addHouse(offlineAfterSeconds = 7200) {
    const farm = await server.addFarm();
    const house = await farm.addDevice({ settings: { offlineAfterSeconds } });
    async function read(air = {}, afterMs = 1000) {
      await server.pass(afterMs);
      await house.send({ ...GOOD_AIR, ...air });
    }
    await read();
    return { farm, house, read };
  }

  it('keeps an outage when the threshold is raised, though nobody had looked', async () => {
    const { farm, read } = await addHouse(60);
    await read({}, 3 * MINUTE);
    await farm.put(SETTINGS, threshold(30));
    expect(await eventsOf(farm)).toEqual(['resolved', 'raised']);
  });

  it('invents no outage when the threshold is lowered, in any farm of the user', async () => {
    const { farm, read } = await addHouse(60);
    const worker = await addMember(server, farm, 'worker');
    await worker.own.put(SETTINGS, threshold(30));
    await read({}, 3 * MINUTE);
    await worker.own.put(SETTINGS, threshold(1));
    expect([await eventsOf(worker), await eventsOf(farm)]).toEqual([[], ['resolved', 'raised']]);
  });

  it('leads with an open heat alarm while 26 houses go offline', async () => {
    const { farm, read } = await addHouse();
    await read({ temperature: 38 });
    for (let count = 0; count < 26; count++) {
      await (await farm.addDevice({ settings: { offlineAfterSeconds: 60 } })).send();
    }
    await server.pass(MINUTE);
    await server.pass(20 * MINUTE);
    const rows = await rowsOf(farm);
    expect(rows).toHaveLength(50);
    expect(rows[0].alert.alert_type).toBe('temperature_high');
  });

  it("wakes a user's other browsers with a mark, which is theirs alone and lasts", async () => {
    const { farm, read } = await addHouse();
    const viewer = await addMember(server, farm, 'viewer');
    await read({ temperature: 35, humidity: 80 });
    const [heat, damp] = await rowsOf(farm);
    const { version } = await farm.summary();
    await farm.put(BELL, { read: [heat.id], removed: [damp.id, 'unknown'] });
    expect((await farm.summary()).version).toBeGreaterThan(version);

    await server.restart();
    const marksOf = async (user: Caller) =>
      (await rowsOf(user)).map((row) => [row.is_read, row.is_current]);
    expect(await marksOf(farm)).toEqual([
      [true, true],
      [true, false],
    ]);
    expect(await marksOf(viewer)).toEqual([
      [false, true],
      [false, true],
    ]);
    expect((await farm.get('/sensor-alerts')).unread_count).toBe(0);
    await viewer.put(`/sensor-alerts/${damp.id}/read`);
    expect(await marksOf(viewer)).toEqual([
      [false, true],
      [true, true],
    ]);
    expectError(
      await farm.call('PUT', BELL, { body: { read: 'all' } }),
      400,
      'invalid_input',
      /^read/,
    );
  });

  it('has one row for each time that an alarm sounds, when many look and mark at once', async () => {
    const { farm, read } = await addHouse();
    await read({ temperature: 31 });
    const [{ id }] = await rowsOf(farm);
    for (const temperature of [33, 35]) {
      await farm.post(`/sensor-alerts/${id}/acknowledge`, {});
      await read({ temperature }, 10 * MINUTE);
    }
    await Promise.all([
      rowsOf(farm),
      farm.put(BELL, { removed: [id] }),
      farm.put(SETTINGS, threshold(2)),
      rowsOf(farm),
    ]);
    const rows = (await rowsOf(farm)).filter(({ alert }) => alert.id === id);
    expect(rows.map((row) => `${row.event} ${row.is_current}`)).toEqual([
      'worsened true',
      'worsened true',
      'raised false',
    ]);
  });

  it('is written by no reading and no alarm, and by no look that finds nothing new', async () => {
    const { farm, read } = await addHouse();
    const stored = () =>
      withDatabase(server, (db) =>
        sql`select * from bells where user_id = ${farm.user.id}`.execute(db),
      );
    await read({ temperature: 35 });
    expect((await stored()).rows).toEqual([]);
    await rowsOf(farm);
    const { rows } = await stored();
    await read({ temperature: 35.1 });
    await rowsOf(farm);
    expect([rows.length, (await stored()).rows]).toEqual([1, rows]);
  });

  it('speaks the language that its user registered in', async () => {
    const farms = [await server.addFarm({ language: 'ar' }), await server.addFarm()];
    const settings = await Promise.all(farms.map((farm) => farm.get(SETTINGS)));
    expect(settings.map(({ language }) => language)).toEqual(['ar', 'en']);
  });
});
