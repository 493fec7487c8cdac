import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { RefreshCw, Send } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { ApiError, toApiError } from '../../../store/http/api-error';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { useApp } from '../../base/app-context';
import { errorText } from '../../base/error-text';
import { useNotifications } from './notifications';
import { PushError, type PushProblem } from './push';
import './push-switch.css';

const TEXTS: Record<PushProblem, MessageDescriptor> = {
  unsupported: msg`Push notifications are not supported in this browser`,
  not_granted: msg`Notification permission not granted`,
  key_not_fetched: msg`Failed to fetch VAPID public key`,
  key_missing: msg`Missing VAPID public key`,
  no_answer: msg`The browser's push service did not answer. It needs the internet.`,
  refused: msg`The browser could not subscribe. Push needs the internet, and a window that is not private.`,
  not_saved: msg`Failed to save subscription`,
};

export function pushErrorText(i18n: I18n, error: unknown): string {
  if (!(error instanceof PushError)) return errorText(i18n, toApiError(error));
  const step = i18n._(TEXTS[error.problem]);
  return error.cause instanceof ApiError ? `${step}. ${errorText(i18n, error.cause)}` : step;
}

/** What stands in the way of push here, and how to get it on an iPhone. */
function PushHelp(): ReactElement {
  const { t } = useLingui();
  const { push, browser } = useNotifications();
  const onIphone = t`Open this site in Safari, tap Share, then Add to Home Screen. Open the app from its icon, log in, and turn push on there. It needs iOS 16.4 or later.`;

  function obstacle(): string | null {
    if (browser.support === 'needs_https') {
      return t`Push needs HTTPS, and this page's address starts with http. Use Telegram or ntfy, which do not.`;
    }
    if (browser.support === 'needs_install') return onIphone;
    if (browser.support === 'unsupported') {
      return `${t`Push notifications are not supported in this browser`}. ${t`Try Chrome, Firefox or Safari.`}`;
    }
    if (push.permission.value === 'denied') {
      return t`Notifications are blocked. Press the lock icon in the address bar, and allow notifications for this site.`;
    }
    return push.hasKeyChanged.value ? t`Push key changed, please re-subscribe` : null;
  }

  const problem = obstacle();
  return (
    <>
      {problem && <Notice tone="warn">{problem}</Notice>}
      {problem !== onIphone && (
        <details className="push-help field-note">
          <summary>{t`On an iPhone or iPad`}</summary>
          {onIphone}
        </details>
      )}
    </>
  );
}

const PERMISSIONS = {
  granted: { tone: 'ok', word: msg`Allowed` },
  denied: { tone: 'high', word: msg`Denied` },
  default: { tone: 'unknown', word: msg`Default` },
} as const;

type Act = 'on' | 'off' | 'renew' | 'test';

/** Push to this browser: on or off, why it cannot be, and a test. */
export function PushSwitch(): ReactElement {
  const { t, i18n } = useLingui();
  const notifications = useNotifications();
  const { toasts } = useApp();
  const { push, browser, settings } = notifications;
  const { client, refresh } = useFarmStore();
  const [running, setRunning] = useState<Act | null>(null);
  const permission = push.permission.value;
  const isWanted = settings.current.value.pushEnabled && permission === 'granted';
  const words = { title: t`Test notification`, body: t`Notifications reach this device.` };

  const acts = {
    on: {
      work: push.turnOn,
      done: t`Push notifications enabled successfully`,
      failed: (error: string) => t`Failed to enable push notifications: ${error}`,
    },
    off: {
      work: push.turnOff,
      done: t`Push notifications disabled`,
      failed: (error: string) => t`Failed to disable push notifications: ${error}`,
    },
    renew: {
      work: push.turnOn,
      done: t`Re-subscribed to push notifications successfully`,
      failed: (error: string) => t`Failed to re-subscribe: ${error}`,
    },
    test: {
      work: () =>
        client.request('/notifications/test', { method: 'POST', body: { ...words, type: 'info' } }),
      done: t`Test notification sent successfully`,
      failed: (error: string) => t`Failed to send test notification: ${error}`,
    },
  };

  async function run(act: Act): Promise<void> {
    if (running) return;
    setRunning(act);
    await acts[act].work(client).then(
      () => toasts.add(acts[act].done, 'success'),
      (cause) => toasts.add(acts[act].failed(pushErrorText(i18n, cause)), 'critical'),
    );
    setRunning(null);
    void refresh();
  }

  function state(): string {
    if (running === 'on' || running === 'renew') return t`Subscribing...`;
    if (!isWanted) return t`Push notifications are not enabled`;
    if (push.isOn.value) return t`Alarms reach this device even when the app is closed.`;
    return t`The server has not confirmed this subscription.`;
  }

  return (
    <div className="push-switch">
      <Checkbox
        label={t`Push notifications on this device`}
        hint={state()}
        checked={running === 'on' || (isWanted && running !== 'off')}
        disabled={browser.support !== 'supported' || permission === 'denied'}
        onChange={(on) => run(on ? 'on' : 'off')}
      />
      <p className="push-switch-row field-note">
        {t`Permission`}
        <Badge tone={PERMISSIONS[permission].tone}>{i18n._(PERMISSIONS[permission].word)}</Badge>
      </p>
      {isWanted && (
        <div className="push-switch-row">
          <Button icon={Send} busy={running === 'test'} onClick={() => run('test')}>
            {t`Send Test Notification`}
          </Button>
          <Button icon={RefreshCw} busy={running === 'renew'} onClick={() => run('renew')}>
            {t`Re-subscribe`}
          </Button>
        </div>
      )}
      <PushHelp />
    </div>
  );
}
