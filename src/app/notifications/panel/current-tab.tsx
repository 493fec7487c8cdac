import { useLingui } from '@lingui/react/macro';
import { BellOff } from 'lucide-react';
import type { MouseEvent, ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { StateMessage } from '../../../ui/state-message';
import { useApp } from '../../app-context';
import type { Inbox } from '../inbox';
import { currentRows, listedRows, type Row } from '../notice-rules';
import { NoticeList } from './notice-list';

export function CurrentTab({ inbox }: { inbox: Inbox }): ReactElement {
  const { t } = useLingui();
  const settings = useApp().notifications.settings.current.value;
  const rows = currentRows(inbox.rows.value, settings);
  if (!settings.local.enabled) {
    return <StateMessage icon={BellOff} tone="warn" title={t`Notifications are turned off`} />;
  }

  function remove(gone: readonly Row[], press: MouseEvent): void {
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
        rows={listedRows(rows, settings)}
        emptyTitle={t`No notifications`}
        onRemove={(row, press) => remove([row], press)}
      />
    </>
  );
}
