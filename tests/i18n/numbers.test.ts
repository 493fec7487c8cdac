import { expect, test } from 'vitest';
import { formatValue } from '../../src/i18n/numbers';

test.each([
  ['temperature', 24, '24.0'],
  ['temperature', -2.5, '-2.5'],
  ['temperature', -0.04, '0.0'],
  ['co2', 1499.6, '1,500'],
] as const)('%s of %d is written %s', (metric, value, text) => {
  expect(formatValue(metric, value)).toBe(text);
});

test('a value just past a limit is never rounded onto it', () => {
  expect(formatValue('temperature', 30.04, [20, 30])).toBe('30.04');
  expect(formatValue('temperature', 19.96, [20, 30])).toBe('19.96');
  expect(formatValue('co2', 1000.4, [1000])).toBe('1,000.4');
  expect(formatValue('temperature', 30, [20, 30])).toBe('30.0');
});
