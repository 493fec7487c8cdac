import type { ByMetric } from '../metrics/metrics';
import type { ValueStatus } from '../metrics/status';

export const HEAT_BANDS = ['none', 'moderate', 'severe'] as const;

export interface HeatIndex {
  value: number;
  band: (typeof HEAT_BANDS)[number];
}

/** Three full weeks. Chicks are brooded at heat that the bands would call severe. */
const FIRST_DAY = 21;
const MODERATE_FROM = 26;
const SEVERE_FROM = 29;

/** The poultry temperature-humidity index, to a tenth. The band follows the figure as shown. */
export function heatIndexOf(day: number, temperature: number, humidity: number): HeatIndex | null {
  if (day < FIRST_DAY) return null;
  const exact = temperature - (0.31 - (0.31 * humidity) / 100) * (temperature - 14.4);
  const value = Math.round(exact * 10) / 10;
  if (value >= SEVERE_FROM) return { value, band: 'severe' };
  return { value, band: value >= MODERATE_FROM ? 'moderate' : 'none' };
}

interface Shown extends Partial<ByMetric<number | null>> {
  statuses: ByMetric<ValueStatus>;
  faults: Partial<ByMetric<unknown>>;
  flock?: { day: number };
}

/** Only from values that are fresh and sound. */
export function shownHeatIndex(latest: Shown): HeatIndex | undefined {
  const [temperature, humidity] = (['temperature', 'humidity'] as const).map((metric) =>
    latest.statuses[metric] === 'stale' || latest.faults[metric] ? null : latest[metric],
  );
  if (!latest.flock || temperature == null || humidity == null) return undefined;
  return heatIndexOf(latest.flock.day, temperature, humidity) ?? undefined;
}
