import { expect, test } from 'vitest';
import { sparklineShape } from '../../src/ui/sparkline';

const BAND = { low: 20, high: 30 };

test('the line breaks at a gap, and ends at the newest known value', () => {
  expect(sparklineShape([20, 30, null, 25, null], BAND)).toMatchObject({
    line: 'M0.0 100.0h0L25.0 0.0M75.0 50.0h0',
    end: 'M75.0 50.0h0',
  });
});

test('a swing of two degrees takes a fifth of an allowed range of ten', () => {
  expect(sparklineShape([24, 26], BAND)?.line).toBe('M0.0 60.0h0L100.0 40.0');
});

test('a value past a limit widens the scale, and both limits stay in the picture', () => {
  expect(sparklineShape([28, 40], BAND)?.limits).toBe('M0 100.0H100M0 50.0H100');
});

test('a gas is drawn from zero', () => {
  expect(sparklineShape([500, 600], { high: 1000 })?.line).toBe('M0.0 50.0h0L100.0 40.0');
});

test('no values draw nothing, and one value draws a dot', () => {
  expect(sparklineShape([null, null], BAND)).toBeNull();
  expect(sparklineShape([25], BAND)?.end).toBe('M0.0 50.0h0');
});
