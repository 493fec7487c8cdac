// @vitest-environment happy-dom
import { describe, expect, it, vi } from 'vitest';
import { GOOD_AIR } from '../support/api';
import { until } from '../support/open-app';
import { addOrganisation } from '../support/organisation';
import { addHouse, dateIn, open, server } from './app-server';

// There is no canvas to draw on.
vi.mock('../../src/widgets/chart/chart-view', () => ({ ChartView: () => 'A chart' }));

describe('a form', () => {
  it("of a display that was left open keeps another tab's houses and siren", async () => {
    const { farm } = await addHouse();
    const { display } = await farm.post('/displays', { name: 'Office' });
    const app = await open(`/displays/${display.id}`, farm);
    await app.fill('Name', 'Hall');
    const sound = !display.settings.sound;
    await farm.put(`/displays/${display.id}`, { devices: ['h1'], settings: { sound } });
    await app.press('Save');
    await app.shows('Settings saved!');
    expect((await farm.get('/displays')).displays).toMatchObject([
      { name: 'Hall', devices: ['h1'], settings: { sound } },
    ]);
  });

  it("of a flock that was left open keeps another tab's alarms", async () => {
    const { farm } = await addHouse();
    const flock = await farm.post('/flocks', {
      devices: ['h1'],
      placed_on: dateIn(-5),
      preset: 'ross',
    });
    const app = await open('/flocks', farm);
    await app.press('Edit');
    await app.fill('Name', 'Spring');
    await farm.put(`/flocks/${flock.id}`, { alarms: { above: 7 }, placed_on: dateIn(-6) });
    (await app.find('dialog [type=submit]', '')).click();
    await app.shows('Flock saved');
    expect(await farm.get(`/flocks/${flock.id}`)).toMatchObject({
      name: 'Spring',
      placed_on: dateIn(-6),
      alarms: { above: 7 },
    });
  });

  it("of a webhook that was left open keeps another tab's reminders", async () => {
    const farm = await server.addFarm();
    const { id } = await farm.post('/webhooks', { url: 'https://hook.invalid/' });
    const app = await open('/settings', farm);
    (await app.find('button', 'Webhook settings')).click();
    await app.fill('Language', 'ar');
    await farm.put(`/webhooks/${id}`, { connectionNotifications: { reminderInterval: 17 } });
    (await app.find('dialog [type=submit]', '')).click();
    await until(async () =>
      expect((await farm.get('/webhooks')).webhooks).toMatchObject([
        { language: 'ar', connectionNotifications: { reminderInterval: 17 } },
      ]),
    );
  });

  it("of an organisation that was left open keeps another tab's time zone", async () => {
    const { manager, path } = await addOrganisation(server);
    const app = await open(`${path}?tab=settings`, manager);
    await app.fill('Name', 'Nile Poultry');
    await manager.put(path, { timezone: 'Africa/Cairo' });
    await app.press('Save');
    await app.shows('Settings saved!');
    expect(await manager.get(path)).toMatchObject({
      name: 'Nile Poultry',
      timezone: 'Africa/Cairo',
    });
  });

  it('of other numbers follows the server again once it is saved', async () => {
    const { farm, house } = await addHouse();
    await house.send({ ...GOOD_AIR, a1: 862 });
    const app = await open('/devices/h1', farm);
    await app.fill('a1', 'co2');
    const field = await app.field('a1');
    field.form?.requestSubmit();
    await app.shows('Settings saved!');
    expect(field.value).toBe('co2');
    await farm.put('/devices/h1/connection', { mapping: { key: 'a1', metric: null } });
    await app.refresh();
    await until(() => expect(field.value).toBe(''));
  });

  it("with a service's unsaved token asks before it is left", async () => {
    vi.stubGlobal('confirm', () => false);
    const app = await open('/admin?tab=channels', await server.admin());
    await app.fill('Bot token', '123456789:AAH');
    await app.press('Devices');
    expect(location.pathname).toBe('/admin');
  });

  it('with unsaved limits asks before it is left, and no longer once they are saved', async () => {
    const { farm } = await addHouse();
    const confirm = vi.fn(() => false);
    vi.stubGlobal('confirm', confirm);
    const app = await open('/devices/h1/settings', farm);
    await app.fill('Alarm delay', '45');
    await app.press('Device page');
    expect(location.pathname).toBe('/devices/h1/settings');
    expect(dispatchEvent(new Event('beforeunload', { cancelable: true }))).toBe(false);

    await app.press('Save');
    await app.shows('Settings saved!');
    await app.press('Device page');
    expect(location.pathname).toBe('/devices/h1');
    expect(confirm).toHaveBeenCalledOnce();
  });

  it('says that a name of spaces is none', async () => {
    const app = await open('/settings', await server.addFarm());
    await app.fill('Farm name', '   ');
    const name = await app.field('Farm name');
    name.form?.requestSubmit();
    expect(name.validationMessage).toBe('This cannot be only spaces.');
  });
});
