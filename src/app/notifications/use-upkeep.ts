import { msg } from '@lingui/core/macro';
import { useEffect } from 'react';
import { SECOND_MS } from '../../domain/time';
import { useFarmStore, useLanguage } from '../../ui/farm-context';
import { useApp } from '../app-context';
import { useMay } from '../session/may';
import type { SettingsSync } from './settings/settings-sync';

const CHECK_MS = 120 * SECOND_MS;
const PERMISSION_CHECK_MS = 5 * SECOND_MS;

function nowAndEvery(ms: number, work: () => unknown): () => void {
  void work();
  const timer = setInterval(work, ms);
  return () => clearInterval(timer);
}

/** Keeps this browser's subscription and the user's settings in step with the server. */
export function useUpkeep(sync: SettingsSync): void {
  const { notifications, preferences, toasts } = useApp();
  const { push, settings } = notifications;
  const { client, link } = useFarmStore();
  const language = useLanguage();
  const isLive = link.value === 'live';
  const keepsSettings = useMay('use-full-server') && isLive;
  const wantsPush = settings.current.value.push.enabled && push.permission.value === 'granted';

  useEffect(() => nowAndEvery(PERMISSION_CHECK_MS, push.readPermission), [push]);

  // A new language is sent at once.
  useEffect(() => {
    if (keepsSettings) return nowAndEvery(CHECK_MS, sync.run);
  }, [sync, keepsSettings, language]);

  useEffect(() => {
    if (!wantsPush || !isLive) return;
    return nowAndEvery(CHECK_MS, async () => {
      if ((await push.check(client)) !== 'key_changed') return;
      const i18n = preferences.i18n.peek();
      toasts.add(i18n._(msg`Push key changed, please re-subscribe`), 'warning', 10);
    });
  }, [push, client, wantsPush, isLive, preferences, toasts]);
}
