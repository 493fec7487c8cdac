import { expect, it } from 'vitest';
import type { Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { placedOn } from '../../../support/flocks';
import { addHouse, DAY, expectError, HOUR, MINUTE, SECOND } from '../../../support/house';

describeServer('flocks and house modes', (server) => {
  async function stock(age: number | null, fields: object = {}) {
    const house = await addHouse(server);
    const { farm, device } = house;
    await farm.put('/farm', { timezone: 'UTC' });
    const body = (days: number) => ({
      devices: [device.id],
      placed_on: placedOn(server.clock.now(), days),
      preset: 'ross',
    });
    const place = (days: number, more: object = {}) =>
      farm.post('/flocks', { ...body(days), ...more });
    return {
      ...house,
      body,
      place,
      flock: age === null ? null : await place(age, fields),
      latest: async () => (await farm.summary()).latest_readings[0],
      setMode: (mode: string, minutes?: number) =>
        farm.put(`${device.path}/mode`, { mode, minutes }),
    };
  }

  it.each([
    [0, 31, 'normal', []],
    [30, 31, 'high', ['temperature_high']],
    [0, 22, 'low', ['temperature_low']],
    [30, 22, 'normal', []],
  ])('call a Ross house on day %i at %i °C %s', async (age, temperature, status, alarms) => {
    const house = await stock(age);
    await house.report({ temperature, co2: 2900 });
    expect(await house.latest()).toMatchObject({
      flock: { day: age, target: age === 0 ? 30 : 20 },
      statuses: { temperature: status, co2: 'normal' },
    });
    expect(await house.open()).toEqual(alarms);
    expect((await house.farm.get(`${house.device.path}/settings`)).data.temperatureHigh).toBe(30);
  });

  it('wait 60 seconds for a value just over its limit', async () => {
    const house = await stock(30);
    await house.report({ temperature: 26 });
    await house.report({ temperature: 26 }, 59 * SECOND);
    expect(await house.open()).toEqual([]);
    await server.pass(SECOND);
    expect(await house.open()).toEqual(['temperature_high']);
  });

  it('raise an alarm when the day turns, with no new reading', async () => {
    server.clock.advance(DAY - (server.clock.now() % DAY) - 5 * MINUTE);
    const house = await stock(0);
    await house.set({ offlineAfterSeconds: 3600 });
    await house.report({ temperature: 34.8 }, 0);
    const { version } = await house.farm.summary();
    await server.pass(5 * MINUTE);
    const summary = await house.farm.summary();
    expect(summary.version).toBeGreaterThan(version);
    expect(summary.alarms).toMatchObject([{ alert_type: 'temperature_high', threshold: 34.3 }]);
    server.clock.advance(12 * HOUR);
  });

  it("judge the past by its own day's limits, from midnight in the farm's zone", async () => {
    const house = await stock(null);
    const { farm, device } = house;
    await farm.put('/farm', { timezone: 'Asia/Dubai' });
    const start = Date.parse(`${house.body(30).placed_on}T00:00:00+04:00`);
    const times = [start - 1, start, start + 29 * DAY];
    await farm.post(
      `${device.path}/history`,
      times.map((timestamp) => ({ timestamp, temperature: 33 })),
    );
    const flock = await house.place(30);
    const highs = async (query = '') =>
      (await farm.get(`/readings?sortOrder=asc${query}`)).map(
        (row: Json) => row.settings.temperatureHigh,
      );
    expect(await highs()).toEqual([30, 35, 25]);
    expect(await highs('&status=critical')).toEqual([30, 25]);
    const { limits } = await farm.get(`${device.path}/readings?interval=hour`);
    expect(limits[1]).toMatchObject({ from: new Date(start).toISOString(), temperatureLow: 27 });

    await farm.put(`/flocks/${flock.id}`, { preset: 'cobb', alarms: { above: 4 } });
    expect(await highs()).toEqual([30, 36, 27]);
    expect(await farm.post(`/flocks/${flock.id}/end`, { empty: true })).toMatchObject({
      state: 'ended',
    });
    expect(await highs()).toEqual([30, 36, 27]);
    expect(await house.latest()).toMatchObject({ mode: 'empty', settings: { co2High: 1000 } });
    await farm.call('DELETE', `/flocks/${flock.id}`);
    expect(await highs()).toEqual([30, 30, 30]);
  });

  it('hand a house over to the flock that is placed later', async () => {
    const house = await stock(30);
    await house.report({ temperature: 22 });
    await house.place(0);
    expect(await house.open()).toEqual(['temperature_low']);
    expect((await house.farm.get('/flocks')).flocks).toMatchObject([
      { state: 'current', day: 0 },
      { state: 'ended', day: 29 },
    ]);
  });

  it('warn of a failed fan before the high limit, and end that when the house cools', async () => {
    const house = await stock(30);
    const steps = [];
    for (let minute = 0; minute <= 18; minute += 1) {
      await house.report({ temperature: 20 + 0.35 * minute }, 59 * SECOND);
      steps.push((await house.open()).join());
    }
    expect(steps.indexOf('temperature_rise')).toBe(9);
    expect(steps.indexOf('temperature_high,temperature_rise')).toBe(17);
    expect((await house.device.alerts()).at(-1).message).toMatch(
      /rising fast.*within 10 minutes, to 23.1/,
    );
    await house.report({ temperature: 22 });
    expect(await house.open()).toEqual([]);
  });

  it.each([
    ['a cool house warms up to its target', 0, {}, 27],
    ['the flock has that alarm off', 30, { alarms: { riseDegrees: null } }, 20],
    ['there is no flock', null, {}, 22],
  ])('raise no fast-rise alarm when %s', async (_, age, fields, from) => {
    const house = await stock(age, fields);
    for (const rise of [0, 2, 4]) await house.report({ temperature: from + rise });
    expect(await house.open()).toEqual([]);
  });

  it('show the heat index only for older birds, and only from sound sensors', async () => {
    const [chicks, grown] = [await stock(20), await stock(21)];
    for (const house of [chicks, grown]) await house.report({ temperature: 31, humidity: 70 });
    expect((await chicks.latest()).heat_index).toBeUndefined();
    expect((await grown.latest()).heat_index).toEqual({ value: 29.5, band: 'severe' });
    await grown.report({ humidity: null });
    expect((await grown.latest()).heat_index).toBeUndefined();
  });

  it('end the alarms of a paused house, and raise them when the pause ends, across a restart', async () => {
    const house = await stock(null);
    await house.set({ offlineAfterSeconds: 3600 });
    await house.report({ temperature: 35 });
    expect(await house.setMode('paused', 20)).toEqual({
      mode: 'paused',
      mode_until: server.clock.iso(20 * MINUTE),
    });
    expect(await house.device.alerts()).toMatchObject([{ resolved_reason: 'house_quiet' }]);
    expect(await house.latest()).toMatchObject({
      humidity: expect.any(Number),
      statuses: { temperature: 'high', humidity: 'none' },
    });
    await server.restart();
    await server.pass(20 * MINUTE - 1);
    expect(await house.open()).toEqual([]);
    await server.pass(1);
    expect(await house.open()).toEqual(['temperature_high']);
    expect(await house.latest()).toMatchObject({ mode: 'stocked', mode_until: null });
  });

  it('keep an empty house quiet until the first day of its next flock', async () => {
    const house = await stock(null);
    await house.setMode('empty');
    await house.report({ temperature: 5, co2: null });
    await house.place(-2);
    await server.pass(DAY);
    expect(await house.open()).toEqual([]);
    await server.pass(DAY);
    expect(await house.open()).toEqual(['device_offline']);
  });

  it('watch a house that was marked empty after its next flock was entered', async () => {
    const house = await stock(-2);
    expect(await house.setMode('empty')).toEqual({
      mode: 'empty',
      mode_until: house.flock.started_at,
    });
    await server.pass(2 * DAY);
    await house.report({ temperature: 40 });
    expect(await house.open()).toEqual(['temperature_high']);
  });

  it("move the end of an empty time with the next flock, and with the farm's zone", async () => {
    const house = await stock(null);
    await house.setMode('empty');
    const [first, second] = [await house.place(-2), await house.place(-50)];
    expect((await house.latest()).mode_until).toBe(first.started_at);
    await house.farm.delete(`/flocks/${first.id}`);
    expect((await house.latest()).mode_until).toBe(second.started_at);
    await house.farm.put('/farm', { timezone: 'Asia/Tokyo' });
    expect(Date.parse((await house.latest()).mode_until)).toBe(
      Date.parse(second.started_at) - 9 * HOUR,
    );
    await house.farm.delete(`/flocks/${second.id}`);
    expect(await house.latest()).toMatchObject({ mode: 'empty', mode_until: null });
  });

  it('arm a paused house when a flock is placed, but not when one is corrected', async () => {
    const house = await stock(3);
    await house.setMode('paused');
    await house.farm.put(`/flocks/${house.flock.id}`, { name: 'Spring' });
    expect((await house.latest()).mode).toBe('paused');
    await house.place(0);
    expect((await house.latest()).mode).toBe('stocked');
  });

  it('refuse what cannot be, name the cause and keep nothing', async () => {
    const { farm, device, body } = await stock(null);
    const refusals: [object, string, RegExp][] = [
      [{ placed_on: '2026-02-30' }, 'invalid_input', /placed_on/],
      [{ placed_on: body(-91).placed_on }, 'invalid_input', /90 days ahead/],
      [{ ended_on: body(5).placed_on }, 'invalid_input', /end before/],
      [{ preset: 'custom' }, 'invalid_input', /curve/],
      [{ placed_on: body(701).placed_on }, 'invalid_input', /701 days old.*Check the year/],
      [{ devices: undefined }, 'invalid_input', /houses/],
      [{ preset: 'custom', curve: [{ day: 1, target: 30 }] }, 'invalid_input', /start at 0/],
      [{ alarms: { ammoniaWarning: 20 } }, 'limits_out_of_order', /below/],
      [{ devices: [] }, 'invalid_input', /devices/],
    ];
    for (const [change, code, cause] of refusals) {
      expectError(
        await farm.call('POST', '/flocks', { body: { ...body(0), ...change } }),
        400,
        code,
        cause,
      );
    }
    const devices = [device.id, (await addHouse(server)).device.id];
    expectError(
      await farm.call('POST', '/flocks', { body: { ...body(0), devices } }),
      404,
      'device_not_found',
    );
    const pause = { body: { mode: 'paused', minutes: 721 } };
    expectError(
      await farm.call('PUT', `${device.path}/mode`, pause),
      400,
      'invalid_input',
      /minutes/,
    );
    expect((await farm.get('/flocks')).flocks).toEqual([]);
  });
});
