import type { Page } from '@playwright/test';

/** Fills in the login page, which must be open. */
export async function logIn(page: Page, user: { username: string; password: string }) {
  await page.getByLabel('Username').fill(user.username);
  await page.getByLabel('Password').fill(user.password);
  await page.getByRole('button', { name: 'Login' }).click();
}
