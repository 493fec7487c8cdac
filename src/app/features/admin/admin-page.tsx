import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useEffect } from 'react';
import { useSearchParams } from 'wouter';
import type { User } from '../../../domain/api/auth';
import { isolateName } from '../../../i18n/isolate';
import { useFarmStore } from '../../../ui/farm-context';
import { Tabs } from '../../../ui/tabs';
import { useApp } from '../../base/app-context';
import { useMay } from '../../base/may';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { CatalogueTab } from './catalogue/catalogue-tab';
import { ConnectionsTab } from './connections/connections-tab';
import { PendingTab } from './pending-tab';
import { ServerStateView } from './server-state';
import { UsersTab } from './users-tab';

const TABS = ['pending', 'users', 'devices', 'connections'] as const;

function withCount(label: string, list: { users: User[] } | undefined): string {
  return list ? `${label} (${list.users.length})` : label;
}

export function AdminPage(): ReactElement {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const isFullServer = useMay('connect-devices');
  const store = useFarmStore();
  const [search, setSearch] = useSearchParams();
  const tab = TABS.find((name) => name === search.get('tab')) ?? 'pending';
  const username = isolateName(i18n, session.current.value?.user.username ?? '');
  const pending = store.resource<{ users: User[] }>('/auth/pending-users').value;
  const all = store.resource<{ users: User[] }>('/auth/users').value;
  const failureTitle = t`Failed to fetch admin data`;

  const hasLostRole = all.error?.code === 'admin_only';
  useEffect(() => {
    if (hasLostRole) void session.checkUser();
  }, [hasLostRole, session]);

  function openTab(chosen: string): void {
    setSearch({ tab: chosen });
    // A registration changes no farm, so nothing else would fetch it before the next poll.
    void store.refresh();
  }

  return (
    <Page title={t`Admin Panel`} details={t`Welcome, ${username}`}>
      {isFullServer && <ServerStateView />}
      <Tabs
        label={t`Admin Panel`}
        value={tab}
        onChange={openTab}
        tabs={[
          { value: 'pending', label: withCount(t`Pending Approval`, pending.data) },
          { value: 'users', label: withCount(t`All Users`, all.data) },
          { value: 'devices', label: t`Device Management` },
          ...(isFullServer ? [{ value: 'connections' as const, label: t`Connections` }] : []),
        ]}
      >
        {tab === 'pending' && (
          <Loaded resource={pending} failureTitle={failureTitle}>
            {({ users }) => <PendingTab users={users} />}
          </Loaded>
        )}
        {tab === 'users' && (
          <Loaded resource={all} failureTitle={failureTitle}>
            {({ users }) => <UsersTab users={users} />}
          </Loaded>
        )}
        {tab === 'devices' && <CatalogueTab />}
        {tab === 'connections' && <ConnectionsTab />}
      </Tabs>
    </Page>
  );
}
