import { useLingui } from '@lingui/react/macro';
import { RefreshCw } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { useFarmStore } from '../../ui/farm-context';
import { Spinner } from '../../ui/spinner';
import { TableContent } from './table-content';
import { TableFailure } from './table-states';
import { changeView, DEFAULT_VIEW, type TableView } from './table-view';
import './data-table.css';

interface DataTableProps {
  /** With `onViewChange`, the host keeps the view. Without, this is where it starts. */
  view?: Partial<TableView>;
  onViewChange?: (view: TableView) => void;
  /** Only what was measured in this house. */
  houseId?: string;
}

/** The farm's readings, filtered, sorted and paged by the server. */
export function DataTable({ view: given, onViewChange, houseId }: DataTableProps): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const { data: summary, error, loading } = store.summary.value;
  const [own, setOwn] = useState(given);
  const view = { ...DEFAULT_VIEW, ...(onViewChange ? given : own) };
  const onChange = (change: Partial<TableView>): void =>
    (onViewChange ?? setOwn)(changeView(view, change));

  const refresh = (
    <Button icon={RefreshCw} busy={loading} onClick={() => void store.refresh()}>
      {t`Refresh`}
    </Button>
  );
  return (
    <Card className="data-table" title={t`Sensor Readings`} aside={summary && refresh}>
      {summary && <TableContent {...{ summary, view, onChange, houseId }} />}
      {!summary && (error ? <TableFailure error={error} /> : <Spinner />)}
    </Card>
  );
}
