import { useLingui } from '@lingui/react/macro';
import { MonitorX, RotateCw } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Display } from '../../../domain/api/displays';
import { isolateName } from '../../../i18n/isolate';
import { toApiError } from '../../../store/http/api-error';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { useApp } from '../../base/app-context';
import { errorText } from '../../base/error-text';
import { ConfirmDialog } from '../../kit/dialogs/dialog';
import { isConnected } from './last-seen';
import { displayPath } from './use-displays';

interface DisplayActionsProps {
  display: Display;
  onRevoked?: () => void;
}

export function DisplayActions({ display, onRevoked }: DisplayActionsProps): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const { toasts } = useApp();
  const [isRevoking, setRevoking] = useState(false);
  const name = isolateName(i18n, display.name);

  function reload(): void {
    store.client.request(`${displayPath(display)}/reload`, { method: 'POST' }).then(
      () =>
        isConnected(display, store.now.peek())
          ? toasts.add(t`${name} will reload if it is still connected`, 'info')
          : toasts.add(t`${name} is not connected. It will reload when it is back.`, 'warning'),
      (cause) => toasts.add(errorText(i18n, toApiError(cause)), 'warning'),
    );
  }

  async function revoke(): Promise<void> {
    const path = display.organisation_id ? displayPath(display) : `/access-tokens/${display.id}`;
    await store.client.request(path, { method: 'DELETE' });
    toasts.add(t`${name} no longer shows your houses`, 'success');
    onRevoked?.();
    await store.refresh();
  }

  return (
    <>
      <Button icon={RotateCw} onClick={reload}>{t`Reload`}</Button>
      <Button icon={MonitorX} onClick={() => setRevoking(true)}>{t`Revoke`}</Button>
      {isRevoking && (
        <ConfirmDialog
          title={t`Revoke ${name}?`}
          confirmLabel={t`Revoke`}
          failureTitle={t`The display was not revoked`}
          onConfirm={revoke}
          onClose={() => setRevoking(false)}
        >
          <p>{t`It stops showing your houses and their alarms at once, and shows a new pairing code.`}</p>
        </ConfirmDialog>
      )}
    </>
  );
}
