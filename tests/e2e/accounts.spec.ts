import { expect, type Page } from '@playwright/test';
import { newRegistration } from '../support/api';
import { logIn } from '../support/log-in';
import { expectAccessible } from '../support/page-checks';
import { test } from './fixtures';

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const isValid = (page: Page, label: string) =>
  field(page, label).evaluate((input: HTMLInputElement) => input.validity.valid);

/** From here on the page's timers move only with `page.clock.runFor`. */
async function stopClock(page: Page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
}

async function expectToLast(page: Page, text: string, ms: number) {
  await expect(page.getByText(text)).toBeVisible();
  await page.clock.runFor(ms - 1);
  await expect(page.getByText(text)).toBeVisible();
  await page.clock.runFor(1);
  await expect(page.getByText(text)).toBeHidden();
  await page.clock.resume();
}

test.use({ timezoneId: 'Africa/Cairo' });

test('a person registers, is approved by an admin, and logs in', async ({
  page,
  server,
  api,
  browserConsole,
}) => {
  browserConsole.allow(/status of 409/);
  const person = newRegistration();
  const unwanted = await api.register();
  await page.clock.install();
  await page.goto(server.url);
  await page.getByRole('main').getByRole('link', { name: 'Register' }).click();

  const rules = [
    ['Full Name', '', person.name],
    ['Username', '', 'admin'],
    ['Email', 'salma', person.email],
    ['Password', '12345', 'h7-kqz'],
    ['Confirm Password', '12345', '123457'],
    ['Phone', '010000', '٠١٠٠٠٠٠'],
  ] as const;
  for (const [label, bad, good] of rules) {
    expect(await isValid(page, label), `empty ${label}`).toBe(false);
    await field(page, label).fill(bad);
    expect(await isValid(page, label), `${label} ${bad}`).toBe(false);
    await field(page, label).fill(good);
  }
  await field(page, 'Full Name').fill(' ');
  await press(page, 'Register');
  expect(await isValid(page, 'Full Name'), 'a name of spaces').toBe(false);
  await field(page, 'Full Name').fill(person.name);
  await press(page, 'Register');
  await expect(page.getByRole('alert')).toHaveText('Passwords do not match');
  await field(page, 'Confirm Password').fill('h7-kqz');
  await press(page, 'Register');
  await expect(page.getByRole('alert')).toContainText(
    'Registration failed This username is already taken.',
  );
  await expectAccessible(page);

  await field(page, 'Username').fill(person.username);
  await stopClock(page);
  await press(page, 'Register');
  await expectToLast(page, 'Registration successful! Redirecting to login...', 2000);
  await expect(page).toHaveURL(`${server.url}/login`);

  await logIn(page, await api.admin());
  await page.getByRole('link', { name: 'See the requests' }).click();
  await expect(page.getByText('Welcome, admin')).toBeVisible();
  const card = page.getByRole('region', { name: person.username });
  await expect(card).toContainText(`${person.email}0100000`);
  await stopClock(page);
  await card.getByRole('button', { name: 'Approve' }).click();
  // Three seconds, and the toast's fade.
  await expectToLast(page, 'User approved successfully', 3000 + 300);
  await expect(card).toBeHidden();
  const other = page.getByRole('region', { name: unwanted.username });
  await other.getByRole('button', { name: 'Reject' }).click();
  await expect(page.getByText('User rejected successfully')).toBeVisible();

  const { users } = await (await api.admin()).get('/auth/users');
  await page.getByRole('tab', { name: `All Users (${users.length})` }).click();
  await expect(page).toHaveURL(`${server.url}/admin?tab=users`);
  await expect(page.getByRole('row', { name: person.username })).toContainText('UserApproved');
  await expect(page.getByRole('row', { name: unwanted.username })).toBeHidden();

  await press(page, 'admin');
  await expect(page.getByRole('banner').getByText('Administrator')).toBeVisible();
  await press(page, 'Logout');
  await logIn(page, { ...person, password: 'h7-kqz' });
  await expect(page.getByRole('heading', { name: 'Farm Dashboard' })).toBeVisible();
  const farm = await (await api.signIn(person.username, 'h7-kqz')).get('/farm');
  expect(farm.timezone).toBe('Africa/Cairo');
});

test('an admin promotes, disables and enables a user, and sends them a reset link', async ({
  page,
  server,
  api,
  farm,
  browserConsole,
}) => {
  browserConsole.allow(/status of 40[09]/);
  const row = page.getByRole('row', { name: farm.username });
  async function manage(username: string, choice: string) {
    await press(page, `Manage ${username}`);
    await press(page, choice);
  }
  await page.goto(`${server.url}/admin?tab=users`);
  await logIn(page, await api.admin());

  await manage(farm.username, 'Make Admin');
  await expect(row).toContainText('Administrator');
  await manage(farm.username, 'Disable Account');
  await expect(row).toContainText('Disabled');
  await manage('admin', 'Remove Admin Role');
  await expect(page.getByRole('alert')).toContainText('This is the last administrator.');
  await press(page, 'Close');
  await manage(farm.username, 'Remove Admin Role');
  await manage(farm.username, 'Enable Account');
  await expect(row).toContainText('UserApproved');

  await manage(farm.username, 'Issue Reset Link');
  const link = await page.getByRole('dialog').locator('code').innerText();
  await expectAccessible(page);
  await page.goto(link);
  await expect(field(page, 'Username')).toHaveValue(farm.username);
  await field(page, 'New Password').fill('chosen-again');
  await field(page, 'Confirm Password').fill('chosen-again');
  await press(page, 'Change Password');
  await expect(page.getByText('Your password is changed.')).toBeVisible();
  expect((await api.signIn(farm.username, 'chosen-again')).user.id).toBe(farm.user.id);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('has expired or was already used');
});

test('a user changes their farm, profile and password, and stays logged in', async ({
  signedInPage: page,
  server,
  api,
  farm,
  browserConsole,
}) => {
  // The new password ends the old token's held request.
  browserConsole.allow(/status of 40[01]/);
  async function save(section: string) {
    const region = page.getByRole('region', { name: section, exact: true });
    await region.getByRole('button', { name: 'Save' }).click();
    const toast = page.locator('.toast', { hasText: 'Settings saved!' });
    await toast.getByRole('button').click();
    await expect(toast).toBeHidden();
  }
  await page.goto(`${server.url}/settings`);
  await field(page, 'Farm name').fill('Delta Broilers');
  await field(page, 'Time zone').selectOption('Asia/Riyadh');
  await save('Farm');
  await field(page, 'Email').fill(`new-${farm.user.email}`);
  await save('Profile');

  await field(page, 'Current Password').fill('not-this-one');
  await field(page, 'New Password').fill('a-new-one');
  await field(page, 'Confirm Password').fill('a-new-one');
  await press(page, 'Change Password');
  await expect(page.getByRole('alert')).toContainText('The current password is wrong.');
  await field(page, 'Current Password').fill(farm.password);
  await press(page, 'Change Password');
  await expect(page.getByText('Password changed')).toBeVisible();

  await page.reload();
  await expect(field(page, 'Farm name')).toHaveValue('Delta Broilers');
  await expect(field(page, 'Time zone')).toHaveValue('Asia/Riyadh');
  const { user } = await api.signIn(farm.username, 'a-new-one');
  expect(user.email).toBe(`new-${farm.user.email}`);

  await press(page, 'العربية');
  await expect(page.locator('option[value="Africa/Cairo"]')).toHaveText('مصر (Africa/Cairo)');
});
