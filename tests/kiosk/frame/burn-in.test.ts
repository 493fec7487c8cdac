import { expect, it } from 'vitest';
import { brightnessAt, driftAt } from '../../../src/kiosk/frame/burn-in';

it.each([
  ['22:00', '05:00', ['22:00', '00:00', '04:59'], ['21:59', '05:00']],
  ['01:00', '05:00', ['01:00', '04:59'], ['00:59', '05:00', '23:00']],
])('dims from %s until %s', (start, end, night, day) => {
  const at = (time: string) => brightnessAt({ start, end, brightness: 40 }, time);
  expect(night.map(at)).toEqual(night.map(() => 0.4));
  expect(day.map(at)).toEqual(day.map(() => 1));
});

it('moves the picture every two minutes, by no more than the margin can spare', () => {
  const places = Array.from({ length: 16 }, (_, step) => driftAt(step * 120_000));
  expect(new Set(places.map((place) => JSON.stringify(place))).size).toBe(16);
  const lengths = places.flatMap((place) => Object.values(place).map(Number.parseFloat));
  expect(Math.max(...lengths.map(Math.abs))).toBeLessThanOrEqual(0.5);
});
