import { expect, test } from 'vitest';
import { LINE_COLORS } from '../../../src/widgets/chart/line-labels';

/** Björn Ottosson's Oklab, in which 0.02 is about the least difference that can be seen. */
function oklab(shortHex: string): number[] {
  const times = (matrix: number[][], vector: number[]) =>
    matrix.map((row) => row.reduce((sum, weight, n) => sum + weight * (vector[n] ?? 0), 0));
  const linear = [...shortHex]
    .map((digit) => Number.parseInt(digit, 16) / 15)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  const toCones = [
    [0.4122, 0.5363, 0.0514],
    [0.2119, 0.6807, 0.1074],
    [0.0883, 0.2817, 0.63],
  ];
  const toLab = [
    [0.2105, 0.7936, -0.0041],
    [1.978, -2.4286, 0.4506],
    [0.0259, 0.7828, -0.8087],
  ];
  return times(toLab, times(toCones, linear).map(Math.cbrt));
}

function leastDistance(colors: string[]): number {
  const points = colors.map(oklab);
  const distances = points.flatMap((a, index) =>
    points.slice(0, index).map((b) => Math.hypot(...a.map((part, n) => part - (b[n] ?? 0)))),
  );
  return Math.min(...distances);
}

test.each(Object.entries(LINE_COLORS))('no two lines look alike in the %s theme', (_, colors) => {
  expect(leastDistance(colors.slice(0, 6))).toBeGreaterThan(0.15);
  expect(leastDistance(colors)).toBeGreaterThan(0.1);
});
