import { useLingui } from '@lingui/react/macro';
import { Ban, KeyRound, Lock, Pencil, Undo2, Wifi, WifiOff } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { CatalogueEntry } from '../../../../domain/api/catalogue';
import { toApiError } from '../../../../store/http/api-error';
import { Badge } from '../../../../ui/badge';
import { Button } from '../../../../ui/button';
import { useFarmStore, useFormats } from '../../../../ui/farm-context';
import { Table } from '../../../../ui/table';
import { Only } from '../../../base/access';
import { useApp } from '../../../base/app-context';
import { errorText } from '../../../base/error-text';
import { useAnnounce } from '../../../kit/actions/use-action';
import { ConfirmDialog, Dialog } from '../../../kit/dialogs/dialog';
import { KeyMaker } from '../../devices/connect/key-maker';
import { entryPath } from './catalogue-path';
import { EntryDialog } from './entry-dialog';
import '../../../kit/page/stacked-table.css';

interface EntryDialogProps {
  entry: CatalogueEntry;
  onClose: () => void;
}

function Serial({ entry }: Pick<EntryDialogProps, 'entry'>): ReactElement {
  return (
    <strong>
      <bdi>{entry.device_serial}</bdi>
    </strong>
  );
}

function FactoryKeyDialog({ entry, onClose }: EntryDialogProps): ReactElement {
  const { t } = useLingui();
  const title = t`Factory key`;
  return (
    <Dialog title={title} onClose={onClose}>
      <Serial entry={entry} />
      <p>{t`Put this key in the device before it ships. It works for the farm that adds the serial, until that farm makes a key of its own.`}</p>
      <KeyMaker
        path={`${entryPath(entry.id)}/key`}
        label={title}
        replaces={entry.has_factory_key}
      />
    </Dialog>
  );
}

function DeactivateDialog({ entry, onClose }: EntryDialogProps): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();

  async function deactivate(): Promise<void> {
    await client.request(entryPath(entry.id), { method: 'DELETE' });
    announce(t`Device deactivated successfully!`);
  }

  return (
    <ConfirmDialog
      title={t`Are you sure you want to deactivate this device?`}
      confirmLabel={t`Deactivate`}
      failureTitle={t`Failed to deactivate device`}
      onConfirm={deactivate}
      onClose={onClose}
    >
      <Serial entry={entry} />
      <p>{t`No farm can add this serial until you activate it again.`}</p>
    </ConfirmDialog>
  );
}

function EntryActions({ entry }: Pick<EntryDialogProps, 'entry'>): ReactElement {
  const { t, i18n } = useLingui();
  const { client } = useFarmStore();
  const { toasts } = useApp();
  const announce = useAnnounce();
  const [dialog, setDialog] = useState<'edit' | 'key' | 'deactivate' | null>(null);
  const dialogProps = { entry, onClose: () => setDialog(null) };

  async function activate(): Promise<void> {
    try {
      await client.request(entryPath(entry.id), { method: 'PUT', body: { is_active: true } });
      announce(t`Device updated successfully!`);
    } catch (cause) {
      toasts.add(errorText(i18n, toApiError(cause)), 'critical');
    }
  }

  return (
    <>
      <div className="catalogue-actions">
        <Button
          variant="quiet"
          icon={Pencil}
          aria-label={t`Edit Device`}
          onClick={() => setDialog('edit')}
        />
        <Only may="manage-serials">
          <Button
            variant="quiet"
            icon={KeyRound}
            aria-label={t`Factory key`}
            onClick={() => setDialog('key')}
          />
        </Only>
        {entry.is_active ? (
          <Button
            variant="quiet"
            icon={Ban}
            aria-label={t`Deactivate Device`}
            disabled={entry.devices_count > 0}
            onClick={() => setDialog('deactivate')}
          />
        ) : (
          <Only may="manage-serials">
            <Button
              variant="quiet"
              icon={Undo2}
              aria-label={t`Activate again`}
              onClick={activate}
            />
          </Only>
        )}
      </div>
      {dialog === 'edit' && <EntryDialog {...dialogProps} />}
      {dialog === 'key' && <FactoryKeyDialog {...dialogProps} />}
      {dialog === 'deactivate' && <DeactivateDialog {...dialogProps} />}
    </>
  );
}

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

interface CatalogueTableProps extends Pick<RowProps, 'isCurrent'> {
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
