import { type AnyMetric, VALUE_DECIMALS } from '../domain/metrics/metrics';

const MAX_DECIMALS = 3;

function rounded(n: number, decimals: number): number {
  // Adding zero turns -0 into 0, so that -0.04 is not shown as "-0.0".
  return Number(n.toFixed(decimals)) + 0;
}

/** Both languages write numbers alike, so that a value reads the same on every screen. */
function write(n: number, minDecimals: number, maxDecimals: number): string {
  return rounded(n, maxDecimals).toLocaleString('en', {
    minimumFractionDigits: minDecimals,
    maximumFractionDigits: maxDecimals,
  });
}

export function formatNumber(n: number, maxDecimals = 2): string {
  return write(n, 0, maxDecimals);
}

export function formatFixed(n: number, decimals: number): string {
  return write(n, decimals, decimals);
}

/** A reading, without its unit. Beside `limits` it gains decimals rather than round onto one. */
export function formatValue(metric: AnyMetric, n: number, limits: readonly number[] = []): string {
  const roundsOntoLimit = (decimals: number): boolean =>
    limits.some((limit) => n !== limit && rounded(n, decimals) === limit);
  let decimals = VALUE_DECIMALS[metric];
  while (decimals < MAX_DECIMALS && roundsOntoLimit(decimals)) decimals += 1;
  return write(n, decimals, decimals);
}
