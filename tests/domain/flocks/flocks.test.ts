import { describe, expect, it } from 'vitest';
import { heatIndexOf } from '../../../src/domain/flocks/heat-index';
import { limitsAt, limitsBetween } from '../../../src/domain/flocks/limits-at';
import { GUIDE_CURVES } from '../../../src/domain/flocks/presets';
import { ageAt, flockDayAt, startOfAge, staysOf, targetOn } from '../../../src/domain/flocks/stays';
import { DEFAULT_LIMITS } from '../../../src/domain/metrics/limits';
import { rossFlock } from '../../support/flocks';
import { DAY, HOUR } from '../../support/house';

describe('a preset', () => {
  it.each([
    ['ross', { 0: 30, 1: 29.3, 3: 28, 6: 27, 15: 24, 24: 21, 27: 20, 45: 20 }],
    ['cobb', { 0: 32, 7: 30, 14: 27, 28: 23 }],
    ['layers', { 1: 35.5, 2: 35.5, 3: 33.5, 4: 33.5, 7: 31.5, 8: 28.5, 21: 26.5, 25: 23, 300: 19 }],
    ['turkeys', { 7: 33.5, 8: 29, 18: 28, 25: 26, 32: 23, 39: 21, 46: 19.5, 53: 18.5 }],
  ] as const)("gives the %s guide's targets", (guide, targets) => {
    const found = Object.keys(targets).map((day) => targetOn(GUIDE_CURVES[guide], Number(day)));
    expect(found).toEqual(Object.values(targets));
  });
});

describe("a flock's age", () => {
  it.each([
    ['Europe/Berlin', '2026-03-28', 23],
    ['Europe/Berlin', '2026-10-24', 25],
    ['Africa/Cairo', '2026-04-23', 23],
    ['Africa/Cairo', '2026-10-28', 25],
    ['America/Havana', '2026-10-31', 25],
    ['Australia/Lord_Howe', '2026-10-03', 23.5],
  ])('rises by exactly one over the change of time in %s after %s', (timeZone, placedOn, hours) => {
    const placing = { placedOn, timeZone };
    expect(startOfAge(placing, 2) - startOfAge(placing, 1)).toBe(hours * HOUR);
    for (const day of [0, 1, 2, 3]) {
      const start = startOfAge(placing, day);
      expect([ageAt(placing, start - 1), ageAt(placing, start)]).toEqual([day - 1, day]);
    }
  });
});

describe('two flocks in one house', () => {
  const at = (date: string) => Date.parse(date);
  const whoOn = (flocks: Parameters<typeof staysOf>[0], ...dates: string[]) =>
    dates.map((date) => flockDayAt(staysOf(flocks), at(date))?.flock.id ?? null);
  const first = rossFlock({ id: 'first', placedOn: '2026-03-01' });

  it('give way to the one placed later, from its first day, and do not come back', () => {
    const next = rossFlock({
      id: 'next',
      placedOn: '2026-04-10',
      endedAt: at('2026-05-20'),
    });
    expect(whoOn([first, next], '2026-04-09', '2026-04-10', '2026-05-21')).toEqual([
      'first',
      'next',
      null,
    ]);
  });

  it('leave alone one that came after an old flock, or that is planned', () => {
    const old = rossFlock({
      id: 'old',
      placedOn: '2026-01-01',
      endedAt: at('2026-02-10'),
    });
    const planned = rossFlock({
      id: 'planned',
      placedOn: '2026-04-20',
    });
    expect(
      whoOn([planned, first, old], '2026-01-05', '2026-02-15', '2026-03-06', '2026-04-20'),
    ).toEqual(['old', null, 'first', 'planned']);
  });
});

it('lists the very limits that hold at each hour of a range', () => {
  const from = Date.parse('2026-03-10');
  const sources = {
    ownLimits: [{ from: from + 9.5 * DAY, limits: { ...DEFAULT_LIMITS, humidityHigh: 80 } }],
    stays: staysOf([
      rossFlock({ placedOn: '2026-03-15', timeZone: 'Europe/Berlin', endedAt: from + 40.25 * DAY }),
    ]),
  };
  const periods = limitsBetween(sources, from, from + 50 * DAY);
  // The start, the placing, 27 days of cooling, the new humidity limit and the end.
  expect(periods).toHaveLength(31);
  for (let at = from; at <= from + 50 * DAY; at += HOUR) {
    expect(periods.findLast((period) => period.from <= at)?.limits).toEqual(limitsAt(sources, at));
  }
});

it('gives the heat index its band from the fourth week, and chicks none', () => {
  expect(heatIndexOf(21, 30, 70)).toEqual({ value: 28.5, band: 'moderate' });
  expect([25.9, 26, 28.9, 29].map((degrees) => heatIndexOf(30, degrees, 100)?.band)).toEqual([
    'none',
    'moderate',
    'moderate',
    'severe',
  ]);
  expect(heatIndexOf(20, 35, 70)).toBeNull();
});
