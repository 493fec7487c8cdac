import { toPlainDigits } from '../text/typed-number.ts';
import { bandOf, type Limits } from './limits.ts';
import { type AnyMetric, difference, factsOf, METRICS, type Metric } from './metrics.ts';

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

export const SORT_COLUMNS = ['timestamp', 'device_id', ...METRICS] as const;

export type SortColumn = (typeof SORT_COLUMNS)[number];

export interface Sort {
  sortBy: SortColumn;
  sortOrder: 'asc' | 'desc';
}

/** The ways in which a cell can lack a value to trust. */
export const CELL_GAPS = ['failed', 'suspect', 'absent'] as const;

export type CellGap = (typeof CELL_GAPS)[number];

/** Text as a search compares it: without case, Arabic vowel marks, hamza on alef or spare spaces. */
export function foldText(text: string): string {
  return toPlainDigits(text)
    .toLowerCase()
    .replace(/[\u064b-\u0652]|\u0640/g, '')
    .replace(/[أإآ]/g, 'ا')
    .replace(/\s+/g, ' ');
}

/** Whether a search is part of a device's id or name, or is both as its cell shows them. */
export function namesDevice(search: string, id: string, name: string): boolean {
  const wanted = foldText(search);
  const texts = [id, name].map(foldText);
  return (
    texts.some((text) => text.includes(wanted)) ||
    [texts.join(' '), texts.join('')].includes(wanted)
  );
}
