import { useLingui } from '@lingui/react/macro';
import { Check, DatabaseBackup, HardDrive, UserCheck, X } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { useSearchParams } from 'wouter';
import type { User } from '../../../domain/api/auth';
import type { ServerState } from '../../../domain/api/summary';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { StateMessage } from '../../../ui/state-message';
import { Tabs } from '../../../ui/tabs';
import { useMay } from '../../base/access';
import { useApp } from '../../base/app-context';
import { DOUBLE_PRESS_MS } from '../../base/double-press';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useSuccess } from '../../kit/actions/use-action';
import { FormActions } from '../../kit/forms/form';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { ChannelsTab } from '../channels/channels-tab';
import { CatalogueTab } from './catalogue/catalogue-tab';
import { ConnectionsTab } from './connections-tab';
import { UsersTab } from './users-tab';
import './admin-page.css';

function PendingCard({ user }: { user: User }): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const tellSuccess = useSuccess();
  const [isApproving, setIsApproving] = useState(true);
  const date = useFormats().date(Date.parse(user.created_at));

  function answer(approved: boolean): Promise<boolean> {
    if (!action.busy) setIsApproving(approved);
    return action.run(async () => {
      const request = { method: 'POST', body: { approved } } as const;
      // The next applicant takes this place, and must not arrive between two presses.
      const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_PRESS_MS));
      await store.client.request(`/auth/approve-user/${user.id}`, request);
      tellSuccess(approved ? t`User approved successfully` : t`User rejected successfully`);
      await pause;
      await store.refresh();
    });
  }

  return (
    <Card
      aria-label={user.username}
      title={<bdi>{user.username}</bdi>}
      subtitle={t`Registered: ${date}`}
    >
      <div className="pending-user-facts">
        {user.name && <bdi>{user.name}</bdi>}
        <bdi>{user.email}</bdi>
        {user.phone && <bdi dir="ltr">{user.phone}</bdi>}
      </div>
      <ActionError
        action={action}
        title={isApproving ? t`Failed to approve user` : t`Failed to reject user`}
      />
      <FormActions>
        <Button icon={X} busy={action.busy && !isApproving} onClick={() => answer(false)}>
          {t`Reject`}
        </Button>
        <Button
          variant="primary"
          icon={Check}
          busy={action.busy && isApproving}
          onClick={() => answer(true)}
        >
          {t`Approve`}
        </Button>
      </FormActions>
    </Card>
  );
}

function PendingTab({ users }: { users: User[] }): ReactElement {
  const { t } = useLingui();
  if (users.length === 0) {
    return (
      <Card>
        <StateMessage icon={UserCheck} title={t`No Pending Users`}>
          {t`People who register appear here until you approve or reject them.`}
        </StateMessage>
      </Card>
    );
  }
  return (
    <div className="pending-users">
      {users.map((user) => (
        <PendingCard key={user.id} user={user} />
      ))}
    </div>
  );
}

function sizeText(bytes = 0): string {
  return bytes < 1e9 ? `${Math.floor(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

function Warnings({ state: { warnings, backups } }: { state: ServerState }): ReactElement {
  const { t } = useLingui();
  const isFull = warnings.includes('on_reserve');
  return (
    <>
      {warnings.includes('disk_low') && (
        <Notice
          tone={isFull ? 'high' : 'warn'}
          title={isFull ? t`The server's disk is full.` : t`The server's disk is nearly full.`}
        >
          {isFull
            ? t`Free some space now. Alarms work only until a small reserve is used up.`
            : t`Free some space on it. The houses cannot be watched once it is full.`}
        </Notice>
      )}
      {backups?.failure && (
        <Notice tone="warn" title={t`The nightly backup failed.`}>
          <bdi dir="ltr">{backups.failure}</bdi>
        </Notice>
      )}
      {warnings.includes('certificate_ending') && (
        <Notice tone="warn" title={t`The server's certificate needs renewing.`}>
          {t`Once it has expired, phones and sensors that use TLS cannot connect. The server's log gives the date.`}
        </Notice>
      )}
      {warnings.includes('not_sending') && (
        <Notice tone="high" title={t`Alarms are not being sent.`}>
          {t`The server's log gives the cause.`}
        </Notice>
      )}
    </>
  );
}

/** What the server warns of, its last backup and its disk. */
function ServerStateView(): ReactElement | null {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const { data: state, error } = useFarmStore().resource<ServerState>('/admin/server').value;
  if (!state || error) return null;

  const { backups, disk } = state;
  const time = backups?.last && formats.dateTime(Date.parse(backups.last.at));
  const free = isolateName(i18n, sizeText(disk?.free_bytes));
  const total = isolateName(i18n, sizeText(disk?.total_bytes));
  return (
    <>
      <Warnings state={state} />
      <ul className="server-state">
        <li>
          <DatabaseBackup />
          {backups ? (
            <span>
              {time ? t`Last backup: ${time}` : t`No backup yet`}
              {' · '}
              <bdi dir="ltr">{backups.folder}</bdi>
            </span>
          ) : (
            t`The server makes no backups of PostgreSQL. Schedule your own.`
          )}
        </li>
        {disk && (
          <li>
            <HardDrive />
            {t`Disk: ${free} free of ${total}`}
          </li>
        )}
      </ul>
    </>
  );
}

const TABS = ['pending', 'users', 'devices', 'connections', 'channels'] as const;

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

  // A registration changes no farm, so nothing else would fetch it before the next poll.
  useEffect(() => void store.refresh(), [store, tab]);

  return (
    <Page title={t`Admin Panel`} details={t`Welcome, ${username}`}>
      {isFullServer && <ServerStateView />}
      <Tabs
        label={t`Admin Panel`}
        value={tab}
        onChange={(chosen) => setSearch({ tab: chosen })}
        tabs={[
          { value: 'pending', label: withCount(t`Pending Approval`, pending.data) },
          { value: 'users', label: withCount(t`All Users`, all.data) },
          { value: 'devices', label: t`Device Management` },
          ...(isFullServer
            ? [
                { value: 'connections' as const, label: t`Connections` },
                { value: 'channels' as const, label: t`Alarm channels` },
              ]
            : []),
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
        {tab === 'channels' && <ChannelsTab />}
      </Tabs>
    </Page>
  );
}
