import { CELL_STATUSES, SORT_COLUMNS } from '../../../domain/metrics/status';
import { isPlainDate } from '../../../domain/time/timestamps';
import {
  DEFAULT_VIEW,
  MAX_SEARCH,
  PAGE_SIZES,
  type TableView,
} from '../../../widgets/data-table/table-view';

/** What an address gets wrong is left at its default. */
export function readView(address: URLSearchParams): TableView {
  const text = (name: keyof TableView): string => address.get(name) ?? '';
  const date = (name: 'from' | 'to'): string => (isPlainDate(text(name)) ? text(name) : '');
  const oneOf = <Name extends keyof TableView>(name: Name, values: readonly TableView[Name][]) =>
    values.find((value) => String(value) === text(name)) ?? DEFAULT_VIEW[name];

  return {
    search: text('search').slice(0, MAX_SEARCH),
    device: text('device'),
    status: oneOf('status', CELL_STATUSES),
    from: date('from'),
    to: date('to'),
    sortBy: oneOf('sortBy', SORT_COLUMNS),
    sortOrder: oneOf('sortOrder', ['asc', 'desc']),
    page: /^[1-9]\d{0,7}$/.test(text('page')) ? Number(text('page')) : 1,
    pageSize: oneOf('pageSize', PAGE_SIZES),
  };
}

/** Only what differs from the default. */
export function writeView(view: TableView): URLSearchParams {
  const defaults = new Map(Object.entries(DEFAULT_VIEW));
  const changed = Object.entries(view).filter(([name, value]) => value !== defaults.get(name));
  return new URLSearchParams(changed.map(([name, value]) => [name, String(value)]));
}
