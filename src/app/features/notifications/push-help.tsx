import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Notice } from '../../../ui/notice';
import { useNotifications } from './notifications';

/** What stands in the way of push here, and how to get it on an iPhone. */
export function PushHelp(): ReactElement {
  const { t } = useLingui();
  const { push, browser } = useNotifications();
  const onIphone = t`Open this site in Safari, tap Share, then Add to Home Screen. Open the app from its icon, log in, and turn push on there. It needs iOS 16.4 or later.`;

  function obstacle(): string | null {
    if (browser.support === 'needs_https') {
      return t`Push needs HTTPS, and this page's address starts with http. Ask whoever runs the server, or use e-mail or a webhook.`;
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
