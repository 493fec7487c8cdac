import { expect, it } from 'vitest';
import type { Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { placedOn } from '../../../support/flocks';
import { addHouse, DAY, expectError, MINUTE } from '../../../support/house';

const ORIGIN = 'http://192.168.1.20:8080';

describeServer('a display', (server) => {
  const askForCode = () => server.anonymous.post('/pairings', { origin: ORIGIN });
  const stateOf = async ({ token }: Json) =>
    (await server.anonymous.post('/pairings/check', { token })).state;
  const enter = (farm: Json, code: string, rest = {}) =>
    farm.call('POST', '/displays', { body: { name: 'Office', code, ...rest } });

  it('reads nothing until its code is entered, and then only its own houses', async () => {
    const { farm, device } = await addHouse(server);
    await farm.addDevice();
    const pairing = await askForCode();
    const screen = server.as(pairing.token);
    expect(pairing).toMatchObject({
      code: expect.stringMatching(/^\d{8}$/),
      url: `${ORIGIN}/displays`,
    });
    expect(await stateOf(pairing)).toBe('waiting');
    expectError(await screen.call('GET', '/dashboard/summary'), 401, 'invalid_token');

    const added = await enter(farm, pairing.code, { devices: [device.deviceId] });

    expect(added.body).toMatchObject({ token: null, display: { name: 'Office' } });
    expect(await stateOf(pairing)).toBe('paired');
    const { latest_readings } = await screen.get('/dashboard/summary');
    expect(latest_readings.map((each: Json) => each.id)).toEqual([device.id]);
    expectError(await screen.call('GET', '/displays'), 403, 'read_only_token');
  });

  it('takes a code in Arabic digits, with a space or a dash', async () => {
    const farm = await server.addFarm();
    const { code } = await askForCode();
    const arabic = code.replace(/\d/g, (digit: string) => '٠١٢٣٤٥٦٧٨٩'[Number(digit)]);
    expect((await enter(farm, ` ${arabic.slice(0, 4)} - ${arabic.slice(4)}`)).status).toBe(201);
  });

  it('has a code that works once, even for two people at once', async () => {
    const farms = [await server.addFarm(), await server.addFarm()];
    const { code } = await askForCode();
    const answers = await Promise.all(farms.map((farm) => enter(farm, code)));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 400]);
    const lists = await Promise.all(farms.map((farm) => farm.get('/displays')));
    expect(lists.flatMap(({ displays }) => displays)).toHaveLength(1);
  });

  it('keeps its code when the rest of the form is refused', async () => {
    const farm = await server.addFarm();
    const { code } = await askForCode();
    expectError(await enter(farm, code, { devices: ['nowhere'] }), 404, 'device_not_found');
    expect((await enter(farm, code)).status).toBe(201);
  });

  it('has a code that expires after ten minutes', async () => {
    const farm = await server.addFarm();
    const pairing = await askForCode();
    server.clock.advance(10 * MINUTE);
    expect(await stateOf(pairing)).toBe('expired');
    expectError(await enter(farm, pairing.code), 400, 'invalid_pairing_code');
  });

  it('cannot be found by guessing: ten wrong codes stop a user for five minutes', async () => {
    const farm = await server.addFarm();
    expect((await enter(farm, (await askForCode()).code)).status).toBe(201);
    const guesses = await Promise.all(Array.from({ length: 12 }, () => enter(farm, '1234')));
    expect(guesses.filter(({ status }) => status === 400)).toHaveLength(10);
    expectError(await enter(farm, (await askForCode()).code), 429, 'rate_limited');

    server.clock.advance(5 * MINUTE);
    expect((await enter(farm, (await askForCode()).code)).status).toBe(201);
  });

  it('is one of at most sixty that wait at one address', async () => {
    server.clock.advance(10 * MINUTE);
    for (let count = 0; count < 60; count += 1) await askForCode();
    const refused = await server.anonymous.call('POST', '/pairings', { body: { origin: ORIGIN } });
    expectError(refused, 429, 'rate_limited');
    server.clock.advance(10 * MINUTE);
    expect(await stateOf(await askForCode())).toBe('waiting');
  });

  it('made as a plain access token has default settings, and hears of each change at once', async () => {
    const { farm, device } = await addHouse(server);
    const screen = await farm.addToken();
    const path = `/displays/${screen.id}`;
    async function afterOrder(order: () => Promise<unknown>) {
      const { version } = await screen.get('/dashboard/summary');
      const held = screen.get(`/dashboard/summary?wait=30&since=${version}`);
      await order();
      return (await held).display;
    }
    const { display } = await screen.get('/dashboard/summary');
    expect(display.settings.slides[0]).toBe('houses');

    await farm.put(path, { name: 'Barn', devices: [device.id], settings: { theme: 'light' } });
    const settings = { slides: ['charts', 'house'] };
    const changed = await afterOrder(() => farm.put(path, { settings }));
    expect(changed.settings).toEqual({ ...display.settings, ...settings, theme: 'light' });
    expect((await afterOrder(() => farm.post(`${path}/reload`))).reloads).toBe(1);
    expect((await farm.get('/displays')).displays).toMatchObject([
      { name: 'Barn', devices: [device.deviceId], last_used_at: server.clock.iso() },
    ]);
    expect((await farm.put(path, { devices: null })).devices).toBeNull();
  });

  it.each([
    [{ slides: [] }, /slides/],
    [{ slides: ['house', 'house'] }, /once/],
    [{ seconds: 4 }, /seconds/],
    [{ dimming: { start: '24:00', end: '05:00', brightness: 40 } }, /22:00/],
    [{ dimming: { start: '05:00', end: '05:00', brightness: 40 } }, /differ/],
    [{ dimming: { start: '22:00', end: '05:00', brightness: 0 } }, /brightness/],
  ])('is refused the settings %j', async (settings, cause) => {
    const owner = await server.admin();
    const answer = await owner.call('POST', '/displays', { body: { name: 'Office', settings } });
    expectError(answer, 400, 'invalid_input', cause);
  });

  it("is never a partner's token", async () => {
    const farm = await server.addFarm();
    const embed = await farm.addToken({ kind: 'embed' });
    expect((await farm.get('/displays')).displays).toEqual([]);
    expectError(await farm.call('PUT', `/displays/${embed.id}`, { body: {} }), 404, 'not_found');
  });

  it('too old for the kiosk is given worded pages, in each of its languages', async () => {
    const { farm, report } = await addHouse(server, { name: 'A' });
    for (const name of 'BCDE') await farm.addDevice({ name });
    await report({ temperature: 35, co2: -999 });
    const settings = { language: 'alternate' };
    const screen = server.as((await farm.post('/displays', { name: 'Old', settings })).token);
    const pages = await Promise.all(
      [0, 1, 2].map((turn) => screen.get(`/dashboard/plain?turn=${turn}`)),
    );

    const names = (page: Json) => page.houses.map((house: Json) => house.name).join('');
    expect(pages.map((page) => `${page.language} ${names(page)}`)).toEqual([
      'en ABCD',
      'ar ABCD',
      'en E',
    ]);
    expect(pages[0].houses[0].values).toMatchObject([
      { value: '35.0', status: 'high', word: 'Too High' },
      { status: 'normal' },
      { value: '—', status: 'failed' },
      { status: 'normal' },
    ]);
    expect(pages[2].alarms).toEqual([expect.stringContaining('A: Temperature too high')]);
  });

  it('too old for the kiosk is told a warning from a critical alarm', async () => {
    const { farm, report } = await addHouse(server);
    const warningsOf = ({ warnings, houses: [house] }: Json) => ({
      alarms: warnings,
      house: house.is_warning,
      values: house.values.map((value: Json) => value.is_warning),
    });
    await report({ humidity: 85, ammonia: 14 });
    expect(warningsOf(await farm.get('/dashboard/plain'))).toEqual({
      alarms: [true, true],
      house: true,
      values: [false, true, false, true],
    });
    await report({ temperature: 35, humidity: 85 });
    expect(warningsOf(await farm.get('/dashboard/plain'))).toEqual({
      alarms: [false, true],
      house: false,
      values: [false, true, false, false],
    });
  });

  it("too old for the kiosk is told a flock's day and target, unless the name needs the room", async () => {
    const { farm, device } = await addHouse(server, { name: 'A' });
    const long = await farm.addDevice({ name: 'Broiler house behind the feed mill' });
    await farm.addDevice({ name: 'C' });
    const placed_on = placedOn(Date.parse(server.clock.iso()), 0);
    await farm.post('/flocks', { devices: [device.id, long.id], preset: 'ross', placed_on });
    const { houses } = await farm.get('/dashboard/plain');
    expect(houses.map((house: Json) => house.flock)).toEqual(['Day 0 · Target 30\u00a0°C', '', '']);
  });

  it("still works after 400 days and a change of the owner's password", async () => {
    const { farm, device } = await addHouse(server);
    const pairing = await askForCode();
    await enter(farm, pairing.code);

    await farm.post('/auth/change-password', {
      current_password: farm.password,
      new_password: 'another one',
    });
    expect((await farm.call('GET', '/dashboard/summary')).status).toBe(401);
    await server.pass(400 * DAY);

    const summary = await server.as(pairing.token).get('/dashboard/summary');
    expect(summary.latest_readings).toMatchObject([{ id: device.id }]);
  });
});
