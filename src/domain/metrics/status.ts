import { bandOf, type Limits } from './limits';
import { type ByMetric, difference, type Metric } from './metrics';

export type CardStatus = 'normal' | 'warning' | 'high' | 'low';

/** What a shown value is: a card status, or one of the ways of not knowing. */
export const VALUE_STATUSES = [
  'normal',
  'warning',
  'high',
  'low',
  'suspect',
  'failed',
  'stale',
  'none',
] as const;

export type ValueStatus = (typeof VALUE_STATUSES)[number];

export const CELL_STATUSES = ['optimal', 'warning', 'critical'] as const;

export type CellStatus = (typeof CELL_STATUSES)[number];

/** The rule for cards. A value on its limit is still inside. */
export function cardStatus(metric: Metric, value: number, limits: Limits): CardStatus {
  const { low, warning, high } = bandOf(metric, limits);
  if (value > high) return 'high';
  if (low !== undefined && value < low) return 'low';
  if (warning !== undefined && value > warning) return 'warning';
  return 'normal';
}

/** How far past its limit a value is only a warning in the table. */
export const CELL_TOLERANCES: ByMetric<number> = {
  temperature: 0.5,
  humidity: 1,
  co2: 500,
  ammonia: 0,
};

/** The rule for table cells, which forgives a little more than the cards do. */
export function cellStatus(metric: Metric, value: number, limits: Limits): CellStatus {
  const status = cardStatus(metric, value, limits);
  if (status === 'normal') return 'optimal';
  if (status === 'warning') return 'warning';
  const { low = 0, high } = bandOf(metric, limits);
  const excess = status === 'high' ? difference(value, high) : difference(low, value);
  return excess <= CELL_TOLERANCES[metric] ? 'warning' : 'critical';
}
