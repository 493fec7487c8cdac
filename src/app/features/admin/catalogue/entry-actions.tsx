import { useLingui } from '@lingui/react/macro';
import { Ban, KeyRound, Pencil, Undo2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { CatalogueEntry } from '../../../../domain/api/catalogue';
import { toApiError } from '../../../../store/http/api-error';
import { Button } from '../../../../ui/button';
import { useFarmStore } from '../../../../ui/farm-context';
import { Only } from '../../../base/access';
import { useApp } from '../../../base/app-context';
import { errorText } from '../../../base/error-text';
import { useAnnounce } from '../../../kit/actions/use-action';
import { ConfirmDialog, Dialog } from '../../../kit/dialogs/dialog';
import { KeyMaker } from '../../devices/connect/key-maker';
import { entryPath } from './catalogue-path';
import { EntryDialog } from './entry-dialog';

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

export function EntryActions({ entry }: Pick<EntryDialogProps, 'entry'>): ReactElement {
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
