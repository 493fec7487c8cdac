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

test.each([
  ['temperature', 24, '24.0'],
  ['temperature', -2.5, '-2.5'],
  ['temperature', -0.04, '0.0'],
  ['co2', 1499.6, '1,500'],
] as const)('%s of %d is written %s in both languages', (metric, value, text) => {
  expect([english.value(metric, value), arabic.value(metric, value)]).toEqual([text, text]);
});

test('a value just past a limit is never rounded onto it', () => {
  expect(english.value('temperature', 30.04, [20, 30])).toBe('30.04');
  expect(english.value('temperature', 19.96, [20, 30])).toBe('19.96');
  expect(english.value('co2', 1000.4, [1000])).toBe('1,000.4');
  expect(english.value('temperature', 30, [20, 30])).toBe('30.0');
});
