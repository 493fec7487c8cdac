import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';
import { SORT_COLUMNS } from '../../../domain/metrics/sort-columns';
import { CELL_STATUSES } from '../../../domain/metrics/status';
import { isPlainDate } from '../../../domain/time/timestamps';
import { SimulatedBadge } from '../../../ui/status-badges';
import { DataTable } from '../../../widgets/data-table/data-table';
import {
  DEFAULT_VIEW,
  MAX_SEARCH,
  PAGE_SIZES,
  type TableView,
} from '../../../widgets/data-table/table-view';
import { Page } from '../../kit/page/page';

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

// wouter's main hooks decode the address, after which a search for "%41" would read "A".

export function TablePage(): ReactElement {
  const { t } = useLingui();
  const [path, navigate] = useLocation();
  const view = readView(new URLSearchParams(useSearch()));

  function show(next: TableView): void {
    const address = String(writeView(next));
    if (address === String(writeView(view))) return;
    // One search is one step for Back, however many pauses it was typed with.
    const replace = view.search !== '' && next.search !== '' && next.search !== view.search;
    navigate(address ? `${path}?${address}` : path, { replace });
  }

  return (
    <Page title={t`Sensor Data`} details={<SimulatedBadge />}>
      <DataTable view={view} onViewChange={show} />
    </Page>
  );
}
