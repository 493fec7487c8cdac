import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
// wouter's main hooks decode the address, after which a search for "%41" would read "A".
import { useSearch } from 'wouter/use-browser-location';
import { SimulatedBadge } from '../../../ui/simulated-badge';
import { DataTable } from '../../../widgets/data-table/data-table';
import type { TableView } from '../../../widgets/data-table/table-view';
import { Page } from '../../kit/page/page';
import { readView, writeView } from './table-address';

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
