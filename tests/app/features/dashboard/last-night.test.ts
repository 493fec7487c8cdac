import { expect, test } from 'vitest';
import { lastNightOf } from '../../../../src/app/features/dashboard/last-night';

test.each([
  ['2026-04-23T21:30Z', 'Asia/Riyadh', '2026-04-23T15:00', '2026-04-24T02:59'],
  ['2026-04-24T20:30Z', 'Asia/Riyadh', '2026-04-23T15:00', '2026-04-24T02:59'],
  // The clocks go forward in this night.
  ['2026-03-29T12:00Z', 'Europe/Berlin', '2026-03-28T17:00', '2026-03-29T03:59'],
])("at %s in %s, last night ran from 18:00 to 06:00 on the farm's clock", (now, zone, from, to) => {
  expect(lastNightOf(Date.parse(now), zone)).toEqual({
    startDate: `${from}:00.000Z`,
    endDate: `${to}:59.999Z`,
  });
});
