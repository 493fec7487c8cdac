import { expect, type Page } from '@playwright/test';
import { logIn } from '../support/log-in';
import { expectAccessible } from '../support/page-checks';
import { test } from './fixtures';

const storedToken = (page: Page) => page.evaluate(() => localStorage.getItem('token'));

test.use({ timezoneId: 'Asia/Amman' });

test('logging in returns to the page asked for, and logging out forgets it in every tab', async ({
  page,
  context,
  server,
  farm,
}) => {
  await page.goto(`${server.url}/somewhere?house=2`);
  await expect(page).toHaveURL(`${server.url}/login`);
  const sent = page.waitForRequest('**/api/auth/login');
  await logIn(page, farm);
  expect((await sent).postDataJSON().timezone).toBe('Asia/Amman');
  await expect(page).toHaveURL(`${server.url}/somewhere?house=2`);
  await expect(page.getByRole('heading', { name: 'Page not found' })).toBeVisible();

  const otherTab = await context.newPage();
  await otherTab.goto(`${server.url}/login`);
  await expect(otherTab.getByRole('heading', { name: 'Farm Dashboard' })).toBeVisible();

  await page.getByRole('button', { name: farm.username }).click();
  await expect(page.getByText(farm.user.email)).toBeVisible();
  await page.getByRole('button', { name: 'Logout' }).click();
  await expect(otherTab).toHaveURL(`${server.url}/login`);
  expect(await storedToken(page)).toBeNull();
  await logIn(page, farm);
  await expect(page).toHaveURL(`${server.url}/`);
});

test('a wrong password and a pending account are each told why', async ({
  page,
  server,
  api,
  browserConsole,
}) => {
  browserConsole.allow(/status of 40[13]/);
  const pending = await api.register();
  await page.goto(`${server.url}/login`);
  await logIn(page, { ...pending, password: 'not-this-one' });
  await expect(page.getByRole('alert')).toHaveText('Wrong username or password.');
  await logIn(page, pending);
  await expect(page.getByRole('alert')).toContainText('Your account is pending approval.');
  await expectAccessible(page);
});

test('a token that the server refuses is removed', async ({
  page,
  server,
  farm,
  browserConsole,
}) => {
  browserConsole.allow(/status of 401/);
  await page.goto(`${server.url}/login`);
  await page.evaluate((token) => localStorage.setItem('token', token), farm.token.slice(0, -8));
  await page.goto(server.url);
  await expect(page.getByText('You were logged out.')).toBeVisible();
  expect(await storedToken(page)).toBeNull();
});

test('the language and the theme are kept over a reload', async ({ page, server }) => {
  await page.goto(`${server.url}/login`);
  await page.getByRole('button', { name: 'Switch to dark theme' }).click();
  await page.getByRole('button', { name: 'العربية' }).click();
  await expect(page.getByRole('heading', { name: 'تسجيل الدخول' })).toBeVisible();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('dir', 'rtl');
  await expect(page.locator('html')).toHaveAttribute('lang', 'ar');
  await expect(page.locator('.farm-root')).toHaveAttribute('data-theme', 'dark');
});
