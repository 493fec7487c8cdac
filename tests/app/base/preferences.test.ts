import { expect, test } from 'vitest';
import type { AppStorage } from '../../../src/app/base/browser-storage';
import { loadPreferences } from '../../../src/app/base/preferences';

test.each([
  [null, ['ar-EG', 'en'], 'ar'],
  [null, ['fr-MA', 'ar'], 'ar'],
  [null, ['fr'], 'en'],
  ['en', ['ar-EG'], 'en'],
])('with %s chosen, a browser that asks for %j gets %s', async (chosen, asked, expected) => {
  const storage: AppStorage = { read: () => chosen, write() {}, watch() {} };
  const { i18n } = await loadPreferences(storage, async () => ({}), asked);
  expect(i18n.value.locale).toBe(expected);
});
