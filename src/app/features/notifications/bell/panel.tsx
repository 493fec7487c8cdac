import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Tabs } from '../../../../ui/tabs';
import { Loaded } from '../../../kit/page/loaded';
import type { Inbox } from '../inbox';
import { CurrentTab } from './current-tab';
import { HistoryTab } from './history-tab';
import { SettingsTab } from './settings-tab';
import './panel.css';

const TABS = { current: CurrentTab, history: HistoryTab, settings: SettingsTab };

export function Panel({ inbox }: { inbox: Inbox }): ReactElement {
  const { t } = useLingui();
  const [tab, setTab] = useState<keyof typeof TABS>('current');
  const Tab = TABS[tab];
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
      <Loaded resource={inbox.bell.value} failureTitle={t`Unable to Load Data`}>
        {(bell) => <Tab inbox={inbox} bell={bell} />}
      </Loaded>
    </Tabs>
  );
}
