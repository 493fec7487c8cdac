import { msg } from '@lingui/core/macro';
import { useEffect } from 'react';
import { SECOND_MS } from '../../../domain/time/durations';
import { useFarmStore } from '../../../ui/farm-context';
import { useApp } from '../../base/app-context';
import { useNotifications } from './notifications';

const CHECK_MS = 120 * SECOND_MS;
const PERMISSION_CHECK_MS = 5 * SECOND_MS;

function nowAndEvery(ms: number, work: () => unknown): () => void {
  void work();
  const timer = setInterval(work, ms);
  return () => clearInterval(timer);
}

/** Keeps this browser's subscription in step with the server. */
export function usePushSync(): void {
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
