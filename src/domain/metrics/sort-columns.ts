import { METRICS } from './metrics';

export const SORT_COLUMNS = ['timestamp', 'device_id', ...METRICS] as const;

export type SortColumn = (typeof SORT_COLUMNS)[number];

export interface Sort {
  sortBy: SortColumn;
  sortOrder: 'asc' | 'desc';
}
