import { expect, test } from 'vitest';
import { createWallClock } from '../../../src/domain/time/wall-clock';
import { DAY_WEIGHT, tickWeight } from '../../../src/widgets/chart/time-axis';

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
