import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Bell as BellIcon, BellOff } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useRef } from 'react';
import { SECOND_MS } from '../../../../domain/time/durations';
import type { ApiError } from '../../../../store/http/api-error';
import { Button } from '../../../../ui/button';
import { useFarmStore } from '../../../../ui/farm-context';
import { useApp } from '../../../base/app-context';
import { useOtherFarms } from '../../../base/other-farms';
import type { SignedIn } from '../../../base/session';
import { lazySection } from '../../../kit/page/screen-boundary';
import { useDisclosure } from '../../../kit/page/use-disclosure';
import { AnnounceElsewhere } from '../announce-elsewhere';
import { unsavedText } from '../notice-text';
import { useNotifications } from '../notifications';
import { useAnnouncements } from '../use-announcements';
import './bell.css';

const CHECK_MS = 120 * SECOND_MS;
const PERMISSION_CHECK_MS = 5 * SECOND_MS;

function nowAndEvery(ms: number, work: () => unknown): () => void {
  void work();
  const timer = setInterval(work, ms);
  return () => clearInterval(timer);
}

/** Keeps this browser's subscription in step with the server. */
function usePushSync(): void {
  const notifications = useNotifications();
  const { preferences, toasts } = useApp();
  const { push, settings } = notifications;
  const { client, link } = useFarmStore();
  const isLive = link.value === 'live';
  const wantsPush = settings.current.value.pushEnabled && push.permission.value === 'granted';

  useEffect(() => nowAndEvery(PERMISSION_CHECK_MS, push.readPermission), [push]);

  useEffect(() => {
    if (!wantsPush || !isLive) return;
    return nowAndEvery(CHECK_MS, async () => {
      if ((await push.check(client)) !== 'key_changed') return;
      const i18n = preferences.i18n.peek();
      toasts.add(i18n._(msg`Push key changed, please re-subscribe`), 'warning', 10);
    });
  }, [push, client, wantsPush, isLive, preferences, toasts]);
}

const Panel = lazySection(async () => (await import('./panel')).Panel);

export function Bell({ store, user: { userId } }: SignedIn): ReactElement {
  const { t } = useLingui();
  const notifications = useNotifications();
  const { preferences, toasts } = useApp();
  const inbox = useMemo(() => {
    const onUnsaved = (error: ApiError): void =>
      toasts.add(unsavedText(preferences.i18n.peek(), error), 'warning', 10);
    return notifications.openInbox({ store, userId, onUnsaved });
  }, [notifications, preferences, toasts, store, userId]);
  const panel = useDisclosure<HTMLDivElement>();
  const { rows = [], settings } = inbox.bell.value.data ?? {};
  const { farms, urgent: elsewhere } = useOtherFarms();
  const unread = rows.filter((row) => row.is_current && !row.is_read).length + elsewhere.length;
  const openedAt = useRef<string>(undefined);
  openedAt.current ??= store.summary.value.data?.now;
  useEffect(() => inbox.follow(), [inbox]);
  useAnnouncements(inbox);
  usePushSync();

  return (
    <div className="bell" ref={panel.ref}>
      <Button
        variant="quiet"
        icon={settings?.enabled === false ? BellOff : BellIcon}
        aria-label={unread > 0 ? t`Notifications (${unread} unread)` : t`Notifications`}
        aria-expanded={panel.isOpen}
        onClick={panel.toggle}
      />
      {unread > 0 && (
        <span className="bell-count" aria-hidden="true">
          {unread}
        </span>
      )}
      {settings && openedAt.current && farms.length > 0 && (
        <AnnounceElsewhere settings={settings} openedAt={openedAt.current} />
      )}
      {panel.isOpen && (
        <section className="bell-panel" aria-label={t`Notifications`} tabIndex={-1}>
          <Panel inbox={inbox} />
        </section>
      )}
    </div>
  );
}
