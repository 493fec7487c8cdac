import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import {
  createWallClock,
  DAY_WEIGHT,
  farmDateOf,
  tickWeight,
} from '../../../src/widgets/chart/farm-time';

const HOUR = 3_600_000;

function dayTicks(timeZone: string, from: string, hours: number) {
  const wall = createWallClock(timeZone);
  return Array.from({ length: hours }, (_, hour) => Date.parse(from) + hour * HOUR)
    .filter((at) => tickWeight(wall(at - HOUR), wall(at)) >= DAY_WEIGHT)
    .map((at) => new Date(at).toISOString().slice(0, 16));
}

test("Cairo's day of 23 hours starts at 01:00, the first hour that it has", () => {
  expect(dayTicks('Africa/Cairo', '2026-04-23T00:00Z', 60)).toEqual([
    '2026-04-23T22:00',
    '2026-04-24T21:00',
  ]);
});

test("Cairo's day of 25 hours gets one tick", () => {
  expect(dayTicks('Africa/Cairo', '2026-10-28T00:00Z', 60)).toEqual([
    '2026-10-28T21:00',
    '2026-10-29T22:00',
  ]);
});

test('noon outranks six, and six outranks seven', () => {
  const [noon, six, seven] = [12, 6, 7].map((hour) => tickWeight(hour * HOUR - 1, hour * HOUR));
  expect(noon).toBeGreaterThan(six);
  expect(six).toBeGreaterThan(seven);
});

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
