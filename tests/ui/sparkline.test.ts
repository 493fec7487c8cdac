import { expect, test } from 'vitest';
import { sparklineShape } from '../../src/ui/sparkline';

test('the line breaks at a gap, and ends at the newest known value', () => {
  expect(sparklineShape([0, 10, null, 5, null], 0, [])).toMatchObject({
    line: 'M0.0 100.0h0L25.0 0.0M75.0 50.0h0',
    end: 'M75.0 50.0h0',
  });
});

test('a small wobble stays near the middle', () => {
  expect(sparklineShape([24, 24.2], 2, [])?.line).toBe('M0.0 55.0h0L100.0 45.0');
});

test('only a limit inside the picture is drawn', () => {
  expect(sparklineShape([28, 32], 2, [20, 30])?.limits).toBe('M0 50.0H100');
});

test('no values draw nothing, and one value draws a dot', () => {
  expect(sparklineShape([null, null], 2, [])).toBeNull();
  expect(sparklineShape([7], 0, [])?.end).toBe('M0.0 50.0h0');
});
