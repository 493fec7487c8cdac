import { expect, test } from 'vitest';
import { loadAppMessages } from '../../src/i18n/app-messages';
import { directionOf, matchLanguage } from '../../src/i18n/language';
import { loadWidgetMessages } from '../../src/i18n/widget-messages';

test.each([
  ['ar', 'ar'],
  ['AR-eg', 'ar'],
  ['ar_SA', 'ar'],
  [' en-US ', 'en'],
  ['arn', null],
  ['', null],
  [undefined, null],
])('the tag %j is the language %j', (tag, language) => {
  expect(matchLanguage(tag)).toBe(language);
});

test('only Arabic runs right to left', () => {
  expect([directionOf('en'), directionOf('ar')]).toEqual(['ltr', 'rtl']);
});

test("the elements load the shared words without the app's", async () => {
  const app = JSON.stringify(await loadAppMessages('en'));
  const widgets = JSON.stringify(await loadWidgetMessages('en'));
  expect(app).toContain('Farm Dashboard');
  expect(app).toContain('All systems normal');
  expect(widgets).toContain('All systems normal');
  expect(widgets).not.toContain('Farm Dashboard');
});
