import { useLingui } from '@lingui/react/macro';
import { Download, FunnelX } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { Reading } from '../../domain/api/readings';
import type { Summary } from '../../domain/api/summary';
import { findHouse } from '../../domain/condition/shown-house';
import { CSV_HEADER, csvFileName, csvLine } from '../../domain/history/readings-csv';
import { sortReadings } from '../../domain/history/sort-readings';
import { createWallClock } from '../../domain/time/wall-clock';
import { formatNumber } from '../../i18n/numbers';
import { readErrorText } from '../../i18n/problem-text';
import type { FarmStore } from '../../store/farm-store';
import type { Query } from '../../store/http/api-client';
import { type ApiError, toApiError } from '../../store/http/api-error';
import type { Counted } from '../../store/http/read-answer';
import { loaded, type Resource } from '../../store/resource';
import { Button } from '../../ui/button';
import { useFarmStore } from '../../ui/farm-context';
import { Notice } from '../../ui/notice';
import { saveFile } from '../../ui/save-file';
import { Select } from '../../ui/select';
import { Spinner, SpinnerRing } from '../../ui/spinner';
import { Pager } from './pager';
import { ReadingsTable } from './readings-table';
import { TableFilters } from './table-filters';
import { queryOf } from './table-query';
import { NoRows, TableFailure } from './table-states';
import { TableSummary } from './table-summary';
import { filtersOf, isFiltered, NO_FILTERS, PAGE_SIZES, type TableView } from './table-view';
import { type Selection, useSelection } from './use-selection';

function SelectionBar({ selection }: { selection: Selection }): ReactElement | null {
  const { t } = useLingui();
  const count = formatNumber(selection.rows.length);
  if (selection.rows.length === 0) return null;
  return (
    <div className="data-table-selection" part="selection">
      <span role="status">{t`${count} selected`}</span>
      <Button variant="quiet" onClick={() => selection.set(selection.rows, false)}>
        {t`Clear selection`}
      </Button>
    </div>
  );
}

interface Export {
  busy: boolean;
  error: ApiError | undefined;
  /** Saves the selected rows, or with none, all that match. */
  run(selected: readonly Reading[], query: Query): Promise<void>;
}

function fileOf(rows: readonly Reading[], timeZone: string): Blob {
  const clock = createWallClock(timeZone);
  const lines = rows.map((row) =>
    csvLine(row.device_id, { ...row, at: Date.parse(row.timestamp) }, clock),
  );
  return new Blob([CSV_HEADER, ...lines], { type: 'text/csv;charset=utf-8' });
}

function useExport(timeZone: string): Export {
  const store = useFarmStore();
  const [state, setState] = useState<Omit<Export, 'run'>>({ busy: false, error: undefined });

  async function run(selected: readonly Reading[], query: Query): Promise<void> {
    setState({ busy: true, error: undefined });
    try {
      // A download that breaks off rejects here, so half a file is never saved as a whole one.
      const file =
        selected.length > 0
          ? fileOf(selected, timeZone)
          : await (await store.client.raw('/readings/export.csv', { query })).blob();
      saveFile(file, csvFileName(store.now.peek(), timeZone));
      setState({ busy: false, error: undefined });
    } catch (cause) {
      const error = toApiError(cause);
      setState({ busy: false, error: error.code === 'cancelled' ? undefined : error });
    }
  }

  return { ...state, run };
}

type Rows = Resource<Counted<Reading>>;

const NOTHING: { readonly value: Rows } = { value: loaded({ rows: [], total: 0 }, 0) };

interface TablePage extends Rows {
  page: number;
  pages: number;
}

/** A null query is one that nothing can match. */
function rowsSignal(store: FarmStore, path: string, query: Query | null): typeof NOTHING {
  const options = { counted: true, followsChanges: false };
  return query ? store.resource<Counted<Reading>>(path, query, options) : NOTHING;
}

/** While another page loads, the last one stays, so that nothing jumps or loses the focus. */
function usePage(path: string, query: Query | null, { page, pageSize }: TableView): TablePage {
  const store = useFarmStore();
  const pageAt = (number: number): typeof NOTHING =>
    rowsSignal(store, path, query && { ...query, page: number, limit: pageSize });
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

interface TableContentProps {
  summary: Summary;
  view: TableView;
  onChange: (change: Partial<TableView>) => void;
  houseId?: string;
}

export function TableContent({
  summary,
  view,
  onChange,
  houseId,
}: TableContentProps): ReactElement {
  const { i18n, t } = useLingui();
  const store = useFarmStore();
  const { farm } = summary;
  const house = findHouse(summary, houseId ?? null);
  const devices = house?.devices ?? summary.latest_readings;
  const path = house && !view.device ? `/houses/${house.house_id}/readings` : '/readings';
  const clock = useMemo(() => createWallClock(farm.timezone), [farm.timezone]);
  const query = queryOf(view, { i18n, devices, clock, now: store.now.peek() });
  const { data, error, loading, page, pages } = usePage(path, query, view);
  const records = (isFiltered(view) ? rowsSignal(store, path, { limit: 1 }).value.data : data)
    ?.total;
  const filters = filtersOf(view);
  const selection = useSelection(JSON.stringify(filters));
  const selected = sortReadings(selection.rows, view, ({ timestamp }) => Date.parse(timestamp));
  const exporter = useExport(farm.timezone);
  // Clearing also drops what was typed but not yet applied.
  const [clearings, setClearings] = useState(0);

  function clearFilters(): void {
    setClearings(clearings + 1);
    onChange(NO_FILTERS);
  }

  return (
    <>
      <TableFilters key={clearings} filters={view} {...{ devices, clock, onChange }} />
      <div className="data-table-bar">
        {data && <TableSummary page={data} {...{ filters, records, devices }} />}
        {data && loading && <SpinnerRing />}
        <div className="data-table-actions">
          <SelectionBar selection={selection} />
          <Button variant="quiet" icon={FunnelX} onClick={clearFilters}>
            {t`Clear Filters`}
          </Button>
          <Button
            icon={Download}
            busy={exporter.busy}
            disabled={!data?.total}
            onClick={() =>
              query && exporter.run(selected, view.device ? query : { ...query, house_id: houseId })
            }
          >
            {t`Export CSV`}
          </Button>
        </div>
      </div>
      {exporter.error && (
        <Notice tone="high" role="alert" title={t`The export failed.`}>
          {readErrorText(i18n, exporter.error)}
        </Notice>
      )}
      {error && <TableFailure error={error} besideRows={data !== undefined} />}
      {!data && !error && <Spinner />}
      {data?.total === 0 && <NoRows isFiltered={records !== 0} />}
      {data && data.rows.length > 0 && (
        <div className="data-table-rows" aria-busy={loading}>
          <ReadingsTable rows={data.rows} sort={view} onSort={onChange} {...{ selection, clock }} />
        </div>
      )}
      <div className="data-table-foot">
        <Select
          label={t`Items per page`}
          value={String(view.pageSize)}
          options={PAGE_SIZES.map((size) => ({ value: String(size), label: String(size) }))}
          onChange={(size) => onChange({ pageSize: Number(size) })}
        />
        <Pager page={page} pages={pages} onPage={(next) => onChange({ page: next })} />
      </div>
    </>
  );
}
