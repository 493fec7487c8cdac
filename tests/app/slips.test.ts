// @vitest-environment happy-dom
import { describe, expect, it, vi } from 'vitest';
import { saveFile } from '../../src/ui/save-file';
import { GOOD_AIR, type Json } from '../support/api';
import { DAY, MINUTE, PROMPT } from '../support/house';
import { click, until } from '../support/open-app';
import { addMember } from '../support/team';
import { addHouse, dateIn, open, server } from './app-server';

vi.mock('../../src/ui/save-file');
// There is no canvas to draw on.
vi.mock('../../src/widgets/chart/chart-view', () => ({ ChartView: () => 'A chart' }));

describe('a double press', () => {
  it('does not reject the applicant who slides under the pointer', async () => {
    const names = [(await server.register()).username, (await server.register()).username];
    const admin = await server.admin();
    const app = await open('/admin', admin);
    click(await app.find('button', 'Reject'), 'mouse', 1);
    await app.shows('Pending Approval (1)');
    click(await app.find('button', 'Reject'), 'mouse', 2);
    await app.refresh();
    const { users } = await admin.get('/auth/pending-users');
    expect(users.filter(({ username }: Json) => names.includes(username))).toHaveLength(1);
  });

  it('of a finger opens nothing that has come under it', async () => {
    const { farm, house } = await addHouse();
    await house.send();
    const app = await open('/', farm);
    const settings = await app.find('main a', 'Settings');
    click(await app.find('button', 'Restart'), 'touch', 1);
    click(settings, 'touch', 1);
    expect(location.pathname).toBe('/');
  });

  it('after a lost reply places one flock', async () => {
    const { farm } = await addHouse();
    const app = await open('/devices/h1', farm);
    const realFetch = fetch;
    let lost = 0;
    vi.stubGlobal('fetch', async (url: string, init: RequestInit) => {
      const answer = await realFetch(url, init);
      if (init.method === 'POST' && ++lost === 1) throw new TypeError('Failed to fetch');
      return answer;
    });
    await app.press('Place');
    const submit = await app.find('dialog [type=submit]', '');
    submit.click();
    await app.shows('Cannot reach the server');
    submit.click();
    await app.shows('Flock placed');
    expect((await farm.get('/flocks')).flocks).toHaveLength(1);
  });
});

it("a house's page does not round a value that is too high onto its limit", async () => {
  const { farm, house } = await addHouse();
  await house.send({ ...GOOD_AIR, temperature: 30.04 });
  const app = await open(`/houses/${house.houseId}`, farm);
  const value = await app.find('.sensor-row [data-metric=temperature]', '');
  expect(value.textContent).toBe('30.04 °C');
});

describe('quiet hours', () => {
  async function openQuietHours() {
    const farm = await server.addFarm();
    await farm.put('/notifications/settings', { quietHours: { enabled: true } });
    const app = await open('/settings', farm);
    await app.openBellSettings();
    const stored = async () => (await farm.get('/notifications/bell')).settings.quietHours;
    return { app, stored };
  }

  it('that are typed are saved only when whole, also if the panel is then closed', async () => {
    const { app, stored } = await openQuietHours();
    const sent = vi.spyOn(globalThis, 'fetch');
    for (const [key, time] of [
      ['1', '01:00'],
      ['0', '10:00'],
    ] as const) {
      (await app.field('Start time')).dispatchEvent(
        new KeyboardEvent('keydown', { key, bubbles: true }),
      );
      await app.fill('Start time', time);
    }
    await app.press('Notifications');
    await until(async () => expect(await stored()).toMatchObject({ start: '10:00' }));
    expect(sent.mock.calls.map(([, init]) => init?.body).join()).not.toContain('01:00');
    sent.mockRestore();
  });

  it('are not saved while they start when they end', async () => {
    const { app, stored } = await openQuietHours();
    await app.fill('Start time', '07:00');
    await app.shows('Give two different times.');
    expect(await stored()).toMatchObject({ start: '22:00' });
    await app.fill('End time', '09:00');
    await until(async () => expect(await stored()).toMatchObject({ start: '07:00', end: '09:00' }));
  });
});

it('the pending list is fetched anew when it is opened', async () => {
  const admin = await server.admin();
  await server.register();
  const app = await open('/', admin);
  await app.shows('Someone has registered');
  const { username } = await server.register();
  await app.press('See the requests');
  await app.shows(username);
});

it("the checklist's key goes with its link, and an admin is not sent to the administrator", async () => {
  const admin = await server.admin();
  await server.addDevice(admin, { device_id: 'first' });
  const app = await open('/', admin);
  await app.press('Replace key');
  await app.press('Yes, replace');
  const key = await until(() => /fcd_[0-9a-f]{16,}/.exec(app.text())?.[0] ?? expect.fail());
  await app.press('Settings for Tasmota');
  await app.fill('Kind of sender', 'senml');
  await app.shows(`Bearer ${key}`);
  expect(history.state).toBeNull();
  await app.fill('Kind of sender', 'tasmota');
  await app.shows('Start the server with FARM_MQTT_PORT');
});

describe('the words', () => {
  it('say that a restart was sent only once the device has taken it', async () => {
    const { farm, house } = await addHouse();
    const app = await open('/devices/h1', farm);
    await app.press('Restart');
    await app.shows('A restart is waiting for North');
    await house.send();
    await app.refresh();
    await app.shows('Restart command sent successfully to North');
  });

  it('say that a LoRaWAN sensor takes no commands, and none is queued', async () => {
    const { farm, house } = await addHouse();
    await farm.put(`${house.path}/connection`, { eui: '24E124136B502217' });
    const app = await open('/devices/h1', farm);
    await app.press('Restart');
    await app.shows('North takes no commands');
    expect((await farm.get(`${house.path}/commands`)).commands).toEqual([]);
  });

  it('do not tell a disabled user that they can log in', async () => {
    const [{ user }, admin] = [await server.addFarm(), await server.admin()];
    await admin.put(`/auth/users/${user.id}`, { disabled: true });
    const { token } = await admin.post(`/auth/users/${user.id}/reset-link`);
    const app = await open(`/reset-password#token=${token}`);
    await app.fill('New Password', 'a long new password');
    await app.fill('Confirm', 'a long new password');
    await app.press('Change Password');
    await app.shows('Your account is disabled.');
    expect(app.text()).not.toContain('You can log in');
  });

  it('promise a viewer no e-mail', async () => {
    const member = await addMember(server, await server.addFarm(), 'viewer');
    const app = await open('/settings', member.own, member.farmId);
    await app.openBellSettings();
    await app.shows("A viewer is not told of this farm's alarms.");
    expect(await app.field('Email Notifications')).toMatchObject({
      checked: false,
      disabled: true,
    });
  });

  it('do not call an empty farm a failure', async () => {
    const app = await open('/', await server.addFarm());
    await app.shows('this farm has no device yet');
    expect(app.text()).not.toContain('Unable to Load Data');
  });

  it('of an empty chart lead to old readings, and blame no device for future dates', async () => {
    const { farm, house } = await addHouse();
    await house.sendHistory([{ ...GOOD_AIR, timestamp: '2024-05-10T12:00:00Z' }]);
    const app = await open('/devices/h1', farm);
    const chart = await app.find('.chart[data-sensor=ammonia]', '');
    await until(() => expect(chart.textContent).toContain('newest reading is from 10 May 2024'));
    expect(chart.textContent).not.toContain('might be offline');
    await app.press('Show the newest readings');
    await app.shows('A chart');

    await app.fill('From', dateIn(3));
    await app.fill('To', dateIn(4));
    await app.press('Apply');
    await app.shows('These dates have not come yet');
    expect(chart.textContent).not.toContain('might be offline');
  });

  it("do not call an empty house's silent device critical", async () => {
    const { farm, house } = await addHouse();
    await house.send({ ...GOOD_AIR, timestamp: server.clock.iso(-DAY / 2) });
    const status = async () => (await farm.get('/devices/health')).devices[0].health_status;
    expect(await status()).toBe('critical');
    await farm.put(`${house.path}/mode`, { mode: 'empty' });
    expect(await status()).toBe('unknown');
    const app = await open('/sensor-health', farm);
    await app.shows('This house is empty.');
    expect(app.text()).not.toMatch(/Critical|stopped reporting/);
  });
});

describe('within reach is', () => {
  it('an open alert that is older than the newest 50', async () => {
    const { farm, house } = await addHouse();
    await house.send({ ...GOOD_AIR, temperature: 40 });
    for (let n = 0; n < 17; n += 1) {
      const other = await farm.addDevice({ settings: { offlineAfterSeconds: 3600 } });
      await other.send({ temperature: 10, humidity: 90, co2: 4000 });
    }
    const app = await open('/sensor-health?tab=alerts', farm);
    await app.shows('All (52)');
  });

  it("a member's own last day", async () => {
    const member = await addMember(server, await server.addFarm(), 'worker', {
      ends_on: '2099-03-04',
    });
    const app = await open('/settings', member.own, member.farmId);
    await app.shows('Until 4 Mar 2099');
  });

  it("a re-added device's old offset", async () => {
    const { farm, house } = await addHouse();
    await house.send();
    const app = await open('/devices/h1', farm);
    await app.shows('Calibration offsets');
    await farm.put(`${house.path}/connection`, { offsets: { temperature: -2 } });
    await farm.call('DELETE', house.path);
    const again = await farm.addDevice({ device_id: 'h1', device_serial: house.serial });
    await app.refresh();
    await until(async () => expect((await app.field('Temperature (')).value).toBe('-2'));
    await app.fill('Temperature (', '0');
    (await app.field('Temperature (')).form?.requestSubmit();
    await app.shows('Settings saved!');
    await again.send();
    expect((await again.latest()).temperature).toBe(GOOD_AIR.temperature);
  });
});

it("the table's filter lists names, and a selection exports in the table's order", async () => {
  const { farm, house } = await addHouse();
  await house.sendHistory(
    [21, 22, 23].map((temperature) => ({
      temperature,
      timestamp: server.clock.iso(temperature * 60_000 - DAY),
    })),
  );
  const app = await open('/table', farm);
  await app.shows('Showing 3 of 3');
  await app.find('option[value=h1]', 'North');
  const boxes = [...document.querySelectorAll<HTMLElement>('tbody [type=checkbox]')];
  for (const place of [2, 0, 1]) {
    boxes[place]?.click();
    await until(() => expect(boxes[place]).toHaveProperty('checked', true));
  }
  await app.shows('3 selected');
  await app.press('Export CSV');
  const [file] = await until(() => vi.mocked(saveFile).mock.lastCall ?? expect.fail());
  expect((await file.text()).match(/h1,\d+/g)).toEqual(['h1,23', 'h1,22', 'h1,21']);
});

it('a quiet house is red for bad air or an open alarm, and not for a probe being washed', async () => {
  const farm = await server.addFarm();
  async function quietHouse(name: string, mode: object, settings = {}) {
    const house = await farm.addDevice({ name, settings: { ...PROMPT.settings, ...settings } });
    await house.send();
    await farm.put(`${house.path}/mode`, mode);
    return house;
  }
  const paused = await quietHouse('Paused', { mode: 'paused' });
  const washed = await quietHouse('Washed', { mode: 'empty' });
  const frozen = await quietHouse('Frozen', { mode: 'empty' }, { frostBelow: 5 });
  for (let minute = 0; minute < 10; minute += 1) {
    server.clock.advance(MINUTE / 2);
    await frozen.send({ ...GOOD_AIR, temperature: 2 + minute / 10 });
  }
  server.clock.advance(5 * MINUTE);
  await paused.send({ ...GOOD_AIR, temperature: 40 });
  await washed.send({ ...GOOD_AIR, temperature: null });

  const app = await open('/', farm);
  await app.shows('2 houses need a look');
  const rows = [...document.querySelectorAll<HTMLElement>('.house')].map((row) => [
    row.querySelector('.house-row-words')?.textContent,
    row.dataset.tone,
  ]);
  expect(rows.sort()).toEqual([
    ['FrozenDisconnectedEmpty', 'high'],
    ['PausedToo hotAlarms Paused', 'high'],
    ['WashedEmpty', 'unknown'],
  ]);
});
