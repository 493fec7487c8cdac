import { bandOf, type Limits } from './limits.ts';
import { type AnyMetric, difference, factsOf, type Metric } from './metrics.ts';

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

/** Out of its limits, not to be trusted, or not connected. */
export function isTrouble(status: ValueStatus | 'not_connected'): boolean {
  return status !== 'normal' && status !== 'none';
}

export const CELL_STATUSES = ['optimal', 'warning', 'critical'] as const;

export type CellStatus = (typeof CELL_STATUSES)[number];

/** The rule for cards. A value on its limit is still inside. */
export function cardStatus(metric: AnyMetric, value: number, limits: Limits): CardStatus {
  const state = factsOf(metric).states?.[value];
  if (state) return state;
  const { low, warning, high } = bandOf(metric, limits);
  if (value > high) return 'high';
  if (low !== undefined && value < low) return 'low';
  if (warning !== undefined && value > warning) return 'warning';
  return 'normal';
}

/** The rule for table cells, which forgives a little more than the cards do. */
export function cellStatus(metric: Metric, value: number, limits: Limits): CellStatus {
  const status = cardStatus(metric, value, limits);
  if (status === 'normal') return 'optimal';
  if (status === 'warning') return 'warning';
  const { low = 0, high } = bandOf(metric, limits);
  const excess = status === 'high' ? difference(value, high) : difference(low, value);
  return excess <= (factsOf(metric).tolerance ?? 0) ? 'warning' : 'critical';
}

/** The ways in which a cell can lack a value to trust. */
export const CELL_GAPS = ['failed', 'suspect', 'absent'] as const;

export type CellGap = (typeof CELL_GAPS)[number];
