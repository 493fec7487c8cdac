import { expect, it } from 'vitest';
import type { Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { placedOn } from '../../../support/flocks';
import { DAY, expectError, HOUR } from '../../../support/house';

describeServer("a flock's days in each house", (server) => {
  const ago = (days: number) => placedOn(server.clock.now(), days);

  async function twoHouses() {
    const farm = await server.addFarm();
    await farm.put('/farm', { timezone: 'UTC' });
    const devices = [await farm.addDevice({ name: 'A' }), await farm.addDevice({ name: 'B' })];
    const [a, b] = (await farm.get('/houses')).houses.map((house: Json) => house.id);
    return {
      farm,
      devices,
      a,
      b,
      place: (age: number, more: object = {}) =>
        farm.post('/flocks', { houses: [a, b], preset: 'ross', placed_on: ago(age), ...more }),
      edit: (flock: Json, change: object) => farm.put(`/flocks/${flock.id}`, change),
      ages: async () =>
        (await farm.summary()).latest_readings.map((each: Json) => each.flock?.day ?? null),
      reported: async (flock: Json) =>
        (await farm.get(`/flocks/${flock.id}/report`)).houses.map((house: Json) => [
          house.house_id,
          house.days.length,
        ]),
    };
  }

  it("put October's flock into the past of December's chicks", async () => {
    const { farm, place, ages } = await twoHouses();
    const chicks = await place(2);
    server.clock.advance(1000);
    expect(await place(71)).toMatchObject({
      state: 'ended',
      day: 68,
      ended_at: chicks.started_at,
      stays: [{ is_followed: true }, { is_followed: true }],
    });
    expect(await ages()).toEqual([2, 2]);
    await farm.post(`/flocks/${chicks.id}/end`, {});
    expect(await ages()).toEqual([null, null]);
  });

  it('count age from each first day, and correct one without the other', async () => {
    const { a, b, place, edit, ages, reported } = await twoHouses();
    const flock = await place(10, { houses: [a, { id: b, placed_on: ago(7) }] });
    expect(await ages()).toEqual([10, 7]);
    await edit(flock, { placed_on: ago(11) });
    expect(await ages()).toEqual([11, 7]);
    const houses = [a, { id: b, placed_on: ago(12), ended_on: ago(3) }];
    expect(await edit(flock, { houses })).toMatchObject({ placed_on: ago(12), day: 11 });
    expect(await ages()).toEqual([11, null]);
    expect(await reported(flock)).toEqual([
      [a, 12],
      [b, 10],
    ]);
  });

  it.each(['houses', 'devices'])(
    'keep a house that is taken out of %s in the report',
    async (list) => {
      const { a, b, devices, place, edit, ages, reported } = await twoHouses();
      const ids = list === 'houses' ? [a, b] : devices.map(({ deviceId }) => deviceId);
      const flock = await place(5);
      const after = await edit(flock, { ...flock, [list]: [ids[0]] });
      expect(after).toMatchObject({
        [list]: [ids[0]],
        stays: [{}, { ended_at: server.clock.iso() }],
      });
      server.clock.advance(DAY);
      expect(await edit(flock, after)).toMatchObject({ stays: [{}, after.stays[1]] });
      expect(await ages()).toEqual([6, null]);
      expect(await reported(flock)).toEqual([
        [a, 7],
        [b, 6],
      ]);

      await edit(flock, { [list]: ids });
      expect(await ages()).toEqual([6, 6]);
      await edit(flock, { remove_houses: [b] });
      expect(await reported(flock)).toEqual([[a, 7]]);
    },
  );

  it('end in one house, and reopen those that were the last to end', async () => {
    const { farm, a, b, place, edit, ages } = await twoHouses();
    const modes = async () => (await farm.summary()).latest_readings.map((each: Json) => each.mode);
    const flock = await place(5);
    await farm.post(`/flocks/${flock.id}/end`, { houses: [b], empty: true });
    expect([await ages(), await modes()]).toEqual([
      [5, null],
      ['stocked', 'empty'],
    ]);
    server.clock.advance(HOUR);
    expect(await farm.post(`/flocks/${flock.id}/end`, { empty: true })).toMatchObject({
      state: 'ended',
      houses: [a, b],
    });
    await edit(flock, { ended_on: null });
    expect([await ages(), await modes()]).toEqual([
      [5, null],
      ['stocked', 'empty'],
    ]);
    await edit(flock, { houses: [a, { id: b, ended_on: null }] });
    expect([await ages(), await modes()]).toEqual([
      [5, 5],
      ['stocked', 'stocked'],
    ]);
  });

  it("keep the preset's name on an edited curve, and take a new preset's curve", async () => {
    const { place, edit } = await twoHouses();
    const curve = [{ day: 0, target: 31 }];
    const flock = await place(5, { curve });
    expect(await edit(flock, { name: 'Spring' })).toMatchObject({
      preset: 'ross',
      curve,
      target: 31,
    });
    expect((await edit(flock, { ...flock, preset: 'cobb' })).curve[0]).toEqual({
      day: 0,
      target: 32,
    });
  });

  it('refuse a date years back, but not old layers or a past flock', async () => {
    const { farm, a, b, place, edit } = await twoHouses();
    expect(await place(1500, { ended_on: ago(1460) })).toMatchObject({ day: 40 });
    const layers = await place(700, { preset: 'layers', houses: [a] });
    server.clock.advance(DAY);
    const again = { name: 'Old', placed_on: layers.placed_on, houses: [a, b] };
    expect(await edit(layers, again)).toMatchObject({ day: 701, houses: [a, b] });
    const refusals: [object, RegExp][] = [
      [{ houses: [a, { id: b, placed_on: ago(3650) }] }, /3650 days old/],
      [{ houses: [a, { id: b, ended_on: ago(-1) }] }, /after today/],
      [{ remove_houses: [a, b] }, /at least one/],
    ];
    for (const [body, cause] of refusals) {
      expectError(
        await farm.call('PUT', `/flocks/${layers.id}`, { body }),
        400,
        'invalid_input',
        cause,
      );
    }
    const body = { houses: [(await twoHouses()).a] };
    expectError(await farm.call('PUT', `/flocks/${layers.id}`, { body }), 404, 'house_not_found');
  });

  it("name a house's days, the curve and the hot-weather limits in the farm's log", async () => {
    const { farm, a, b, place, edit } = await twoHouses();
    await edit(await place(5), {
      houses: [a, { id: b, placed_on: ago(4) }],
      curve: [{ day: 0, target: 31 }],
      alarms: { hotWeatherOffset: 2, hotWeatherCeiling: 33 },
    });
    expect((await farm.get('/team/changes')).changes[0].fields).toEqual([
      { field: 'house_days', to: [`B: ${ago(4)} – …`] },
      { field: 'curve', to: ['0: 31 °C'] },
      { field: 'hotWeatherOffset', from: null, to: 2 },
      { field: 'hotWeatherCeiling', from: 35, to: 33 },
    ]);
  });
});
