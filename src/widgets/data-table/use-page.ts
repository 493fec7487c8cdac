import { useState } from 'react';
import type { Reading } from '../../domain/api/readings';
import type { FarmStore } from '../../store/farm-store';
import type { Query } from '../../store/http/api-client';
import type { Counted } from '../../store/http/read-answer';
import { loaded, type Resource } from '../../store/resource';
import { useFarmStore } from '../../ui/farm-context';
import type { TableView } from './table-view';

export type Rows = Resource<Counted<Reading>>;

const NOTHING: { readonly value: Rows } = { value: loaded({ rows: [], total: 0 }, 0) };

export interface TablePage extends Rows {
  page: number;
  pages: number;
}

/** A null query is one that nothing can match. */
export function rowsSignal(store: FarmStore, query: Query | null): typeof NOTHING {
  const options = { counted: true, followsChanges: false };
  return query ? store.resource<Counted<Reading>>('/readings', query, options) : NOTHING;
}

/** While another page loads, the last one stays, so that nothing jumps or loses the focus. */
export function usePage(query: Query | null, { page, pageSize }: TableView): TablePage {
  const store = useFarmStore();
  const pageAt = (number: number): typeof NOTHING =>
    rowsSignal(store, query && { ...query, page: number, limit: pageSize });
  const pagesOf = ({ data }: Rows): number => Math.max(1, Math.ceil((data?.total ?? 0) / pageSize));

  const asked = pageAt(page).value;
  // An old address may name a page that is no longer there.
  const shownPage = asked.data ? Math.min(page, pagesOf(asked)) : page;
  const fresh = pageAt(shownPage).value;

  const [last, setLast] = useState(fresh.data);
  const isSettled = fresh.data !== undefined || fresh.error !== undefined;
  if (isSettled && fresh.data !== last) setLast(fresh.data);
  const rows = isSettled ? fresh : { ...fresh, data: last };
  return { ...rows, page: shownPage, pages: pagesOf(rows) };
}
