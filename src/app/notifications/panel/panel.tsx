import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Tabs } from '../../../ui/tabs';
import type { UserNotifications } from '../notifications';
import { CurrentTab } from './current-tab';
import { HistoryTab } from './history-tab';
import { SettingsTab } from './settings-tab';
import './panel.css';

export function Panel({ inbox, sync }: UserNotifications): ReactElement {
  const { t } = useLingui();
  const [tab, setTab] = useState<'current' | 'history' | 'settings'>('current');
  return (
    <Tabs
      label={t`Notifications`}
      value={tab}
      onChange={setTab}
      tabs={[
        { value: 'current', label: t`Notifications` },
        { value: 'history', label: t`History` },
        { value: 'settings', label: t`Settings` },
      ]}
    >
      {tab === 'current' && <CurrentTab inbox={inbox} />}
      {tab === 'history' && <HistoryTab inbox={inbox} />}
      {tab === 'settings' && <SettingsTab sync={sync} />}
    </Tabs>
  );
}
