import { describe, expect, it } from 'vitest';
import { parseTypedNumber } from '../../../src/domain/text/typed-number';

describe('a typed number', () => {
  it.each([
    ['32.5', 32.5],
    ['32,5', 32.5],
    ['٣٢٫٥', 32.5],
    ['٣٢،٥', 32.5],
    ['۳۲٫۵', 32.5],
    [' +7 ', 7],
    ['−2.5', -2.5],
    ['\u061c-٢٫٥', -2.5],
    ['.5', 0.5],
    ['0', 0],
    ['24,968', 24.968],
    ['1.312,00', 1312],
    ['1,312.50', 1312.5],
    ['1\u202f312,5', 1312.5],
    ['١٬٥٠٠', 1500],
    ['1.5E+03', 1500],
  ])('reads %j as %d', (text, expected) => {
    expect(parseTypedNumber(text)).toBe(expected);
  });

  it.each([
    ['1,500', 1500],
    ['1.500', 1500],
    ['١,٥٠٠', 1500],
    ['1,5', 1.5],
    ['0,500', 0.5],
    ['1500.250', 1500.25],
    ['١٫٥٠٠', 1.5],
  ])('reads %j ppm as %d', (text, expected) => {
    expect(parseTypedNumber(text, { thousands: true })).toBe(expected);
  });

  it.each(['', '  ', '-', '.', 'abc', '12abc', '0x10', '1,2,3', '1,500,5', '2 5', '--1', '1e999'])(
    'finds no number in %j',
    (text) => {
      expect(parseTypedNumber(text)).toBeNull();
    },
  );
});
