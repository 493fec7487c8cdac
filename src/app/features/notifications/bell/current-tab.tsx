import { useLingui } from '@lingui/react/macro';
import { BellOff } from 'lucide-react';
import type { MouseEvent, ReactElement } from 'react';
import type { Bell, BellRow } from '../../../../domain/api/notifications';
import { Button } from '../../../../ui/button';
import { StateMessage } from '../../../../ui/state-message';
import type { Inbox } from '../inbox';
import { NoticeList } from './notice-list';

export function CurrentTab({ inbox, bell }: { inbox: Inbox; bell: Bell }): ReactElement {
  const { t } = useLingui();
  const rows = bell.rows.filter((row) => row.is_current);
  if (!bell.settings.enabled) {
    return <StateMessage icon={BellOff} tone="warn" title={t`Notifications are turned off`} />;
  }

  function remove(gone: readonly BellRow[], press: MouseEvent): void {
    // The pressed button is about to go, and would take the keyboard's place with it.
    press.currentTarget.closest('section')?.focus({ preventScroll: true });
    inbox.remove(gone);
  }

  return (
    <>
      {rows.length > 0 && (
        <div className="bell-tools">
          <Button variant="quiet" onClick={() => inbox.markRead(rows)}>
            {t`Mark all as read`}
          </Button>
          <Button variant="quiet" onClick={(press) => remove(rows, press)}>{t`Clear All`}</Button>
        </div>
      )}
      <NoticeList
        inbox={inbox}
        rows={rows.slice(0, bell.settings.maxNotifications)}
        emptyTitle={t`No notifications`}
        onRemove={(row, press) => remove([row], press)}
      />
    </>
  );
}
