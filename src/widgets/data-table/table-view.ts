import type { Sort, SortColumn } from '../../domain/metrics/sort-columns';
import type { CellStatus } from '../../domain/metrics/status';

export const PAGE_SIZES: readonly number[] = [10, 25, 50, 100];

export const MAX_SEARCH = 400;

const PAGE_BUTTONS = 5;

/** An empty text is no filter. Dates are plain, and mean whole days of the farm. */
export interface Filters {
  search: string;
  device: string;
  status: CellStatus | '';
  from: string;
  to: string;
}

/** All that decides which rows are on screen. */
export interface TableView extends Filters, Sort {
  page: number;
  pageSize: number;
}

export const NO_FILTERS: Readonly<Filters> = {
  search: '',
  device: '',
  status: '',
  from: '',
  to: '',
};

export const DEFAULT_VIEW: Readonly<TableView> = {
  ...NO_FILTERS,
  sortBy: 'timestamp',
  sortOrder: 'desc',
  page: 1,
  pageSize: 10,
};

export function filtersOf({ search, device, status, from, to }: Filters): Filters {
  return { search: search.trim(), device, status, from, to };
}

export function isFiltered(view: Filters): boolean {
  return Object.values(filtersOf(view)).some(Boolean);
}

/** Any change but of the page itself goes back to the first. */
export function changeView(view: TableView, change: Partial<TableView>): TableView {
  return { ...view, page: 1, ...change };
}

/** The same column again turns the order round; a new one starts ascending. */
export function nextSort({ sortBy, sortOrder }: Sort, column: SortColumn): Sort {
  return { sortBy: column, sortOrder: column === sortBy && sortOrder === 'asc' ? 'desc' : 'asc' };
}

/** As many as there is room for, up to five, with the current one in the middle where it can be. */
export function pageWindow(page: number, pages: number, room: number = PAGE_BUTTONS): number[] {
  const length = Math.max(1, Math.min(PAGE_BUTTONS, pages, Math.floor(room)));
  const first = Math.min(Math.max(1, page - Math.floor(length / 2)), pages - length + 1);
  return Array.from({ length }, (_, index) => first + index);
}
