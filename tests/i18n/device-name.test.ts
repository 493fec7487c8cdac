import { expect, it } from 'vitest';
import { shortName } from '../../src/i18n/device-name';

it('shortens a long name in its middle, so that its number survives', () => {
  const name = 'North broiler house behind the old feed mill, by the canal road, number 12';
  expect(shortName(name)).toBe('North broiler house behind the old … road, number 12');
  expect(shortName('x'.repeat(200))).toHaveLength(60);
  expect(shortName('x'.repeat(60))).toBe('x'.repeat(60));
});
