import { useLingui } from '@lingui/react/macro';
import { Download, FunnelX } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { Summary } from '../../domain/api/summary';
import { createWallClock } from '../../domain/time/wall-clock';
import { readErrorText } from '../../i18n/read-error-text';
import { Button } from '../../ui/button';
import { useFarmStore } from '../../ui/farm-context';
import { Notice } from '../../ui/notice';
import { Select } from '../../ui/select';
import { Spinner, SpinnerRing } from '../../ui/spinner';
import { Pager } from './pager';
import { ReadingsTable } from './readings-table';
import { SelectionBar } from './selection-bar';
import { TableFilters } from './table-filters';
import { queryOf } from './table-query';
import { NoRows, TableFailure } from './table-states';
import { TableSummary } from './table-summary';
import { filtersOf, isFiltered, NO_FILTERS, PAGE_SIZES, type TableView } from './table-view';
import { useExport } from './use-export';
import { rowsSignal, usePage } from './use-page';
import { useSelection } from './use-selection';

export interface TableContentProps {
  summary: Summary;
  view: TableView;
  onChange: (change: Partial<TableView>) => void;
}

export function TableContent({ summary, view, onChange }: TableContentProps): ReactElement {
  const { i18n, t } = useLingui();
  const store = useFarmStore();
  const { latest_readings: devices, farm } = summary;
  const clock = useMemo(() => createWallClock(farm.timezone), [farm.timezone]);
  const query = queryOf(view, { i18n, devices, clock, now: store.now.peek() });
  const { data, error, loading, page, pages } = usePage(query, view);
  const records = (isFiltered(view) ? rowsSignal(store, { limit: 1 }).value.data : data)?.total;
  const filters = filtersOf(view);
  const selection = useSelection(JSON.stringify(filters));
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
            onClick={() => query && exporter.run(selection.rows, query)}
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
