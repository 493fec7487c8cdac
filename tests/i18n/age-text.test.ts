import { expect, test } from 'vitest';
import { ageText, durationText } from '../../src/i18n/age-text';
import { serverI18n } from '../../src/i18n/server-i18n';

test.each([
  [-5, 'Just now'],
  [9.999, 'Just now'],
  [10, '10 seconds ago'],
  [59.999, '59 seconds ago'],
  [60, '1 minute ago'],
  [3599, '59 minutes ago'],
  [3600, '1 hour ago'],
  [86_399, '23 hours ago'],
  [86_400, '1 day ago'],
  [3 * 86_400, '3 days ago'],
])('an age of %d seconds reads "%s"', (seconds, text) => {
  expect(ageText(serverI18n('en'), seconds * 1000)).toBe(text);
});

test.each([
  [1, 'قبل يوم واحد'],
  [2, 'قبل يومين'],
  [3, 'قبل 3 أيام'],
  [11, 'قبل 11 يومًا'],
  [100, 'قبل 100 يوم'],
])('%d days take their own Arabic plural, in Latin digits', (days, text) => {
  expect(ageText(serverI18n('ar'), days * 86_400_000)).toBe(text);
});

test('a duration is never negative', () => {
  expect(durationText(serverI18n('en'), -2000)).toBe('0 seconds');
});
