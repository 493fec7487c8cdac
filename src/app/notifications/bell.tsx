import { useLingui } from '@lingui/react/macro';
import { Bell as BellIcon, BellOff } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { Button } from '../../ui/button';
import { lazyPart } from '../../ui/lazy-part';
import { useApp } from '../app-context';
import type { SignedIn } from '../session/create-session';
import { ScreenBoundary } from '../shell/screen-boundary';
import { useDisclosure } from '../shell/use-disclosure';
import { useAnnouncements } from './use-announcements';
import { useUpkeep } from './use-upkeep';
import './bell.css';

const Panel = lazyPart(async () => (await import('./panel/panel')).Panel);

export function Bell({ store, isBasic, user: { userId } }: SignedIn): ReactElement {
  const { t } = useLingui();
  const { notifications } = useApp();
  const own = useMemo(
    () => notifications.openFor({ store, isBasic }, userId),
    [notifications, store, isBasic, userId],
  );
  const panel = useDisclosure<HTMLDivElement>();
  const unread = own.inbox.unreadCount.value;
  useAnnouncements(own.inbox);
  useUpkeep(own.sync);

  return (
    <div className="bell" ref={panel.ref}>
      <Button
        variant="quiet"
        icon={notifications.settings.current.value.local.enabled ? BellIcon : BellOff}
        aria-label={unread > 0 ? t`Notifications (${unread} unread)` : t`Notifications`}
        aria-expanded={panel.isOpen}
        onClick={panel.toggle}
      />
      {unread > 0 && (
        <span className="bell-count" aria-hidden="true">
          {unread}
        </span>
      )}
      {panel.isOpen && (
        <section className="bell-panel" aria-label={t`Notifications`} tabIndex={-1}>
          <ScreenBoundary>
            <Panel {...own} />
          </ScreenBoundary>
        </section>
      )}
    </div>
  );
}
