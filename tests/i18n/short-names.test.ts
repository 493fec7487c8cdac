import { expect, it } from 'vitest';
import { nameShortener } from '../../src/i18n/short-names';

const shorten = (names: string[], max?: number) => names.map(nameShortener(names, max));
const long = (side: string) =>
  `Broiler house behind the old feed mill on the ${side} side of the canal road, by the well`;

it('leaves a name that fits, and keeps the number of one that does not', () => {
  expect(shorten(['x'.repeat(60)])).toEqual(['x'.repeat(60)]);
  expect(shorten(['House 9', 'House 12'], 4)).toEqual(['9', '12']);
  expect(shorten([`${long('east')} 12`])[0]).toMatch(/^Broiler house .* … 12$/);
});

it('keeps the word in the middle by which long names differ', () => {
  expect(shorten([long('east'), long('west')], 28)).toEqual([
    'Broiler house … east …',
    'Broiler house … west …',
  ]);
});

it.each([4, 8, 16, 60])('gives different names of at most %i letters', (max) => {
  const names = [
    ...['east', 'west', 'east 2'].map(long),
    ...['A', 'B', 'AB'].map((part) => `${'x'.repeat(70)}${part}${'y'.repeat(70)}`),
    ...['North A 1', 'North B 1', 'South A 1', 'South B 1', '1', 'عنبر التسمين الشمالي ١'],
  ];
  const short = shorten(names, max);
  expect(new Set(short).size).toBe(names.length);
  expect(short.filter((name) => name.length > max)).toEqual([]);
});
