import { setupI18n } from '@lingui/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWallClock } from '../../../src/domain/time/wall-clock';
import { createFormats } from '../../../src/i18n/formats';
import { loadTableMessages } from '../../../src/i18n/widget-messages';
import { timeText } from '../../../src/widgets/data-table/cell-text';
import { readTypedTime } from '../../../src/widgets/data-table/table-query';

const cairo = createWallClock('Africa/Cairo');
const read = (text: string) => readTypedTime(text, cairo, Date.parse('2026-11-15T12:00Z'));

test.each([
  ['2026-04-24', '2026-04-23T22:00Z', 1380],
  ['2026-04-23', '2026-04-22T22:00Z', 1440],
  ['٢٩/١٠/٢٠٢٦', '2026-10-28T21:00Z', 1500],
  ['29 أكتوبر 2026', '2026-10-28T21:00Z', 1500],
  ['October 29, 2026', '2026-10-28T21:00Z', 1500],
  ['25 dec', '2025-12-24T22:00Z', 1440],
  ['Feb 2026', '2026-01-31T22:00Z', 28 * 1440],
  ['1 Sept 2026, 14:05', '2026-09-01T11:05Z', 1],
  ['1.9.2026 2:05 PM', '2026-09-01T11:05Z', 1],
  ['2026-09-01T14:05:30-04:00', '2026-09-01T18:05:30Z', 1 / 60],
  ['13:59', '2026-11-15T11:59Z', 1],
  ['١٤:٠٥:٣٠', '2026-11-14T12:05:30Z', 1 / 60],
  ['9:05 pm', '2026-11-14T19:05Z', 1],
  ['29 Oct 2026 23:30', '2026-10-29T20:30Z', 61],
])('in Cairo, "%s" starts at %s and lasts %d minutes', (text, start, minutes) => {
  const from = Date.parse(start);
  expect(read(text)).toEqual({ from, to: from + minutes * 60_000 - 1 });
});

test.each([
  '',
  '24.5',
  '1500',
  '25:00',
  '114:05',
  'house 2',
  '30 Feb 2026',
  '2026-13-01',
  '1 May 2026 25:00',
])('"%s" is no time', (text) => expect(read(text)).toBeNull());

test('a minute that the clocks skipped holds no instant', () => {
  const { from, to } = read('2026-04-24 00:30');
  expect(to).toBeLessThan(from);
});

test.each(['en', 'ar'] as const)(
  "a time cell's text in %s names just its second",
  async (locale) => {
    const i18n = setupI18n({ locale, messages: { [locale]: await loadTableMessages(locale) } });
    const formats = createFormats(locale, 'Africa/Cairo');
    const times = fc.integer({ min: Date.UTC(2026, 0) / 1000, max: Date.UTC(2027, 0) / 1000 });
    const repeated = ['2026-10-29T20:30Z', '2026-10-29T21:30Z'].map((at) => Date.parse(at) / 1000);
    for (const second of [...repeated, ...fc.sample(times, { seed: 1, numRuns: 100 })]) {
      const from = second * 1000;
      expect(read(timeText(i18n, formats, cairo, from + 400))).toEqual({ from, to: from + 999 });
    }
  },
);
