import { expect } from '@playwright/test';
import { expectAccessible } from '../support/page-checks';
import { findEnglish, findOverflow, findUnreachable } from '../support/screen-faults';
import { test } from './fixtures';

const pageWith = (body: string) =>
  `<!doctype html><html lang="en"><title>Portal</title><main><h1>Portal</h1>${body}</main></html>`;

test('the console check sees errors and uncaught exceptions', async ({
  page,
  partner,
  browserConsole,
}) => {
  const script = '<script>console.error("planted"); throw new Error("planted")</script>';
  await page.goto(partner.add('/noisy', pageWith(script)));

  await expect.poll(() => browserConsole.problems()).toHaveLength(2);
  browserConsole.allow(/planted/);
});

test('the accessibility check refuses a button with no name', async ({ page, partner }) => {
  await page.goto(partner.add('/named', pageWith('<button>Save</button>')));
  await expectAccessible(page);

  await page.goto(partner.add('/nameless', pageWith('<button></button>')));
  await expect(expectAccessible(page)).rejects.toThrow(/button-name/);
});

test('the checks of a whole screen find what is planted', async ({ page, partner }) => {
  const body = `<button>حفظ ppm</button><button tabindex="-1" title="Skipped">حذف</button>
    <p class="wide" style="width: 2000px">Left in English</p>`;
  await page.goto(partner.add('/faulty', pageWith(body)));
  expect(await findEnglish(page, ['Portal'])).toEqual(['Skipped', 'Left in English']);
  expect(await findOverflow(page)).toEqual([expect.stringContaining('wide: wide')]);
  expect(await findUnreachable(page)).toEqual([expect.stringContaining('Skipped')]);
});
