import { useLingui } from '@lingui/react/macro';
import { Lock, Wifi, WifiOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CatalogueEntry } from '../../../domain/api/catalogue';
import { Badge } from '../../../ui/badge';
import { useFormats } from '../../../ui/farm-context';
import { Table } from '../../../ui/table';
import { EntryActions } from './entry-actions';
import '../../forms/stacked-table.css';

interface RowProps {
  entry: CatalogueEntry;
  /** False when the list is old, and so cannot tell who is connected. */
  isCurrent: boolean;
}

function Status({ entry, isCurrent }: RowProps): ReactElement {
  const { t } = useLingui();
  if (!entry.is_active) return <Badge>{t`Inactive`}</Badge>;
  const connection = entry.online ? (
    <Badge tone="ok" variant="quiet" icon={Wifi}>{t`Connected`}</Badge>
  ) : (
    <Badge tone="high" icon={WifiOff}>{t`Disconnected`}</Badge>
  );
  return (
    <div className="catalogue-badges">
      <Badge tone="accent">{t`Active`}</Badge>
      {isCurrent && entry.last_activity && connection}
    </div>
  );
}

function Usage({ entry }: Pick<RowProps, 'entry'>): ReactElement {
  const { t } = useLingui();
  const count = entry.devices_count;
  return (
    <>
      <div className="catalogue-badges">
        {count > 0 ? t`Used (${count})` : t`Available`}
        {entry.reserved_for && <Badge icon={Lock}>{t`Reserved`}</Badge>}
      </div>
      {entry.used_by_devices && <bdi className="field-note">{entry.used_by_devices}</bdi>}
    </>
  );
}

function Row({ entry, isCurrent }: RowProps): ReactElement {
  const { t } = useLingui();
  const formats = useFormats();
  return (
    <tr>
      <th scope="row">
        <bdi>{entry.device_serial}</bdi>
      </th>
      <td data-label={t`Model`}>
        <bdi>{entry.device_model}</bdi>
      </td>
      <td data-label={t`Manufacturer`}>
        <bdi>{entry.manufacturer}</bdi>
      </td>
      <td data-label={t`Batch`}>
        <bdi>{entry.batch_number || t`N/A`}</bdi>
      </td>
      <td data-label={t`Status`}>
        <Status entry={entry} isCurrent={isCurrent} />
      </td>
      <td data-label={t`Usage`}>
        <Usage entry={entry} />
      </td>
      <td data-label={t`Created`}>
        <time dateTime={entry.created_at}>{formats.date(Date.parse(entry.created_at))}</time>
      </td>
      <td>
        <EntryActions entry={entry} />
      </td>
    </tr>
  );
}

export interface CatalogueTableProps extends Pick<RowProps, 'isCurrent'> {
  entries: readonly CatalogueEntry[];
}

export function CatalogueTable({ entries, isCurrent }: CatalogueTableProps): ReactElement {
  const { t } = useLingui();
  const columns = [
    t`Serial`,
    t`Model`,
    t`Manufacturer`,
    t`Batch`,
    t`Status`,
    t`Usage`,
    t`Created`,
    t`Actions`,
  ];
  return (
    <Table label={t`Registered Devices`} headings={columns}>
      <tbody className="catalogue-rows stacked-rows">
        {entries.map((entry) => (
          <Row key={entry.id} entry={entry} isCurrent={isCurrent} />
        ))}
      </tbody>
    </Table>
  );
}
