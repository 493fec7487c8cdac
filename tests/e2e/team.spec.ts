import { expect, type Page } from '@playwright/test';
import { type Json, newRegistration } from '../support/api';
import { logIn } from '../support/log-in';
import { expectAccessible } from '../support/page-checks';
import { addMember, join } from '../support/team';
import { test } from './fixtures';

test.use({ baseURL: ({ server }, use) => use(server.url) });

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test('an owner invites, orders the escalation, copies limits, and reads it all in the log', async ({
  signedInPage: page,
  api,
  farm,
}) => {
  const [first, second] = [
    await farm.addDevice({ name: 'House 1' }),
    await farm.addDevice({ name: 'House 2' }),
  ];
  const omar = await join(api, farm, await api.addFarm({ name: 'Omar' }), 'worker');
  await page.goto('/team');
  await expect(page.getByRole('listitem').filter({ hasText: 'Omar' })).toContainText('Unreachable');

  await button(page, 'Invite someone').click();
  await page.getByLabel('Who is it for?').fill('The vet');
  await page.getByLabel('Role').selectOption('viewer');
  await page.getByLabel('Last day').fill('2099-01-31');
  await expectAccessible(page);
  await button(page, 'Make the link').click();
  const token = (await page.getByText('/join#token=').innerText()).split('=')[1];
  expect(await api.anonymous.post('/invitations/check', { token })).toMatchObject({
    role: 'viewer',
    ends_on: '2099-01-31',
  });
  await button(page, 'Done').click();
  await expect(page.getByRole('region', { name: 'Open invitations' })).toContainText('The vet');

  await page.getByRole('tab', { name: 'Escalation' }).click();
  await button(page, 'Add Test Farmer').click();
  await button(page, 'Add Omar').click();
  await button(page, 'Move up: Omar').click();
  await page.getByLabel('Minutes between steps').fill('١٠');
  await button(page, 'Save').click();
  await expect(page.getByText('Settings saved!')).toBeVisible();
  expect((await farm.get('/team')).escalation).toEqual({
    people: [omar.id, farm.user.id],
    minutes: 10,
  });

  await page.goto(`/devices/${first.deviceId}/settings`);
  await page.getByLabel('Temperature High').fill('33');
  await button(page, 'Copy to other houses').click();
  await page.getByLabel('House 2').check();
  await button(page, 'Save and copy').click();
  await expect(page.getByText('Limits copied to 1 house')).toBeVisible();
  expect((await farm.get(`${second.path}/settings`)).data.temperatureHigh).toBe(33);

  await page.goto('/team?tab=changes');
  const entry = page.getByRole('tabpanel').getByRole('listitem').first();
  await expect(entry).toContainText(
    /Limits changed: House 2.*from 30\s°C to 33\s°C.*Copied from.*House 1/,
  );
});

test('a newcomer joins by link, works as a worker, and falls back to their own farm on removal', async ({
  page,
  api,
  farm,
  browserConsole,
}) => {
  await farm.put('/farm', { name: 'Delta' });
  const device = await farm.addDevice({ name: 'House 1' });
  await device.send();
  const { token } = await farm.post('/team/invitations', { role: 'worker' });
  const person = newRegistration();
  await page.goto(`/join#token=${token}`);
  await expect(page.getByRole('heading', { name: 'Join Delta' })).toBeVisible();
  await expectAccessible(page);
  for (const field of ['name', 'username', 'email', 'phone'] as const)
    await page.locator(`[name=${field}]`).fill(person[field]);
  for (const field of await page.locator('[type=password]').all())
    await field.fill(person.password);
  await button(page, 'Register').click();
  await expect(page.getByText('You have joined the farm.')).toBeVisible();

  const { user_id } = (await farm.get('/team')).members.find(({ role }: Json) => role === 'worker');
  await (await api.admin()).post(`/auth/approve-user/${user_id}`, { approved: true });
  await page.getByRole('link', { name: 'Login' }).click();
  await logIn(page, person);
  await expect(page.locator('.metric-tile')).toHaveCount(4);
  await expect(button(page, 'Restart')).toHaveCount(0);
  await page.goto('/team');
  await expect(page).toHaveURL('/');

  await farm.put(`/team/members/${user_id}`, { role: 'manager' });
  await expect(button(page, 'Restart')).toBeVisible();

  browserConsole.allow(/404/);
  await farm.delete(`/team/members/${user_id}`);
  await expect(page.getByText('You no longer have access to that farm.')).toBeVisible();
  await expect(page.getByText('Get your first reading')).toBeVisible();
  await expect(page.getByText('House 1')).toHaveCount(0);
});

test("a user with a farm joins another, switches, and follows a notification's link", async ({
  page,
  api,
  farm,
}) => {
  const vet = (await addMember(api, await api.addFarm(), 'viewer')).own;
  await vet.put('/farm', { name: 'Home' });
  await vet.addDevice();
  const { id } = await farm.put('/farm', { name: 'Delta' });
  const device = await farm.addDevice({ name: 'House 1' });
  const { token } = await farm.post('/team/invitations', { role: 'viewer' });
  const main = page.getByRole('main');

  await page.goto(`/join#token=${token}`);
  await page.getByRole('link', { name: 'Log in to join' }).click();
  await expect(page).toHaveURL('/login');
  await expect(page.locator('[type=password]')).toHaveCount(1);
  await logIn(page, vet);
  await button(page, `Join as ${vet.username}`).click();
  // The invitation names the farm too.
  await expect(page).toHaveURL('/');
  await expect(main).toContainText('Delta');
  await page.reload();
  await expect(main).toContainText('Delta');

  await button(page, vet.username).click();
  await expect(page.getByRole('list', { name: 'Your farms' }).getByRole('button')).toHaveCount(3);
  await button(page, 'Home Owner').click();
  await expect(main).toContainText('Home');

  await page.goto(`/devices/${device.deviceId}?farm=${id}`);
  await expect(page.getByRole('heading', { name: 'House 1', level: 1 })).toBeVisible();
  await expect(page).toHaveURL(`/devices/${device.deviceId}`);
  await expect(main.getByRole('region', { name: 'Details' })).toBeVisible();
  await expect(main.getByRole('region', { name: 'Connect', exact: true })).toHaveCount(0);
});
