import { expect, test } from 'vitest';
import { createFormats } from '../../src/i18n/formats';

const english = createFormats('en', 'Africa/Cairo');
const arabic = createFormats('ar', 'Africa/Cairo');

test("times are the farm's, summer time included", () => {
  expect(english.time(Date.parse('2026-01-15T22:05:00Z'))).toBe('00:05');
  expect(english.date(Date.parse('2026-01-15T22:05:00Z'))).toBe('16 Jan 2026');
  expect(english.time(Date.parse('2026-07-15T22:05:00Z'))).toBe('01:05');
});

test('an Arabic date is Gregorian, in Latin digits', () => {
  const text = arabic.dateTime(Date.parse('2026-01-15T22:05:00Z'));
  expect(text).toMatch(/16 يناير 2026.*00:05/);
});

test('a zone that the browser does not know gives its own time, not a crash', () => {
  expect(createFormats('en', 'Mars/Olympus').time(0)).toBe(createFormats('en').time(0));
});
