import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { createWallClock, farmDateOf, startOfDay } from '../../../src/domain/time/wall-clock';

test.each(['Asia/Kathmandu', 'Pacific/Kiritimati', 'America/St_Johns', 'Australia/Lord_Howe'])(
  'the wall clock of %s agrees with Temporal all year',
  (zone) => {
    const wall = createWallClock(zone);
    const year = fc.integer({ min: Date.UTC(2026, 0), max: Date.UTC(2027, 0) });
    const agrees = fc.property(year, (at) => {
      const there = Temporal.Instant.fromEpochMilliseconds(at).toZonedDateTimeISO(zone);
      expect(wall(at) - at).toBe(there.offsetNanoseconds / 1e6);
    });
    fc.assert(agrees, { seed: 1 });
  },
);

test("an instant falls on the farm's day, and a plain date is that day in any zone", () => {
  expect(farmDateOf('2023-09-02T01:00:00Z', 'America/Sao_Paulo')).toBe('2023-09-01');
  expect(farmDateOf('2023-09-02', 'America/Sao_Paulo')).toBe('2023-09-02');
  expect(farmDateOf('soon', 'UTC')).toBe('');
});

// In the first three, the clocks change at midnight.
test.each(['Africa/Cairo', 'America/Santiago', 'America/Havana', 'Pacific/Kiritimati'])(
  'each day of a year starts in %s when Temporal says',
  (zone) => {
    const wall = createWallClock(zone);
    for (let days = 0; days < 365; days += 1) {
      const day = Temporal.PlainDate.from('2026-01-01').add({ days });
      expect(startOfDay(wall, '2026-01-01', days)).toBe(
        day.toZonedDateTime(zone).epochMilliseconds,
      );
    }
  },
);
