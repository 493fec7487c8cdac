import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { RefreshCw, Send } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { useApp } from '../../base/app-context';
import { useNotifications } from './notifications';
import { pushErrorText } from './push-error-text';
import { PushHelp } from './push-help';
import './push-switch.css';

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
