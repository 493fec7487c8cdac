import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useEffect } from 'react';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import { useApp } from '../../app-context';
import { errorText } from '../../error-text';
import { useMay } from '../../session/may';
import type { Changes, Settings } from '../settings/settings';
import type { SettingsSync } from '../settings/settings-sync';
import { GeneralSettings } from './general-settings';
import { OfflineSettings } from './offline-settings';
import { PushSettings } from './push-settings';

/** Each change holds at once. There is no Save. */
export function SettingsTab({ sync }: { sync: SettingsSync }): ReactElement {
  const { t, i18n } = useLingui();
  const { settings } = useApp().notifications;
  const serverKeepsThem = useMay('use-full-server');
  const { local, push } = settings.current.value;
  const error = sync.error.value;
  useEffect(() => {
    if (serverKeepsThem) void sync.run();
  }, [sync, serverKeepsThem]);

  function change(changes: Changes<Settings>): void {
    settings.change(changes);
    if (serverKeepsThem) void sync.run();
  }

  const forLocal = { local, onChange: (to: Changes<typeof local>) => change({ local: to }) };
  return (
    <>
      <GeneralSettings
        {...forLocal}
        emailUnavailable={serverKeepsThem ? sync.emailUnavailable.value : 'not_offered'}
      />
      <PushSettings push={push} onChange={(to) => change({ push: to })} />
      <OfflineSettings {...forLocal} />
      {error && (
        <Notice
          tone="high"
          role="alert"
          title={t`The server does not have this change yet.`}
          actions={<Button onClick={sync.run}>{t`Try Again`}</Button>}
        >
          {errorText(i18n, error)}
        </Notice>
      )}
    </>
  );
}
