import { useLingui } from '@lingui/react/macro';
import { Ban, Check, Clock, ShieldCheck, UserCog } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ResetLink, User, UserChange } from '../../../domain/api/auth';
import { isolateName } from '../../../i18n/isolate';
import { Badge } from '../../../ui/badge';
import { Button, type ButtonProps } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Table } from '../../../ui/table';
import { useMay } from '../../base/access';
import { useApp } from '../../base/app-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useSuccess } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { AddressField } from '../../kit/fields/server-address';
import './users-tab.css';

interface ChoiceProps {
  label: string;
  effect: string;
  variant?: ButtonProps['variant'];
  onChoose: () => Promise<unknown>;
}

function Choice({ label, effect, variant, onChoose }: ChoiceProps): ReactElement {
  const { t } = useLingui();
  const action = useAction();
  return (
    <>
      <div className="user-choice">
        <p>{effect}</p>
        <Button variant={variant} busy={action.busy} onClick={() => action.run(onChoose)}>
          {label}
        </Button>
      </div>
      <ActionError action={action} title={t`Operation failed`} />
    </>
  );
}

function ResetChoice({ user }: { user: User }): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const formats = useFormats();
  const [link, setLink] = useState<ResetLink | null>(null);
  const issue = async (): Promise<void> =>
    setLink(await client.request(`/auth/users/${user.id}/reset-link`, { method: 'POST' }));
  const until = link && formats.dateTime(Date.parse(link.expires_at));
  return (
    <>
      <Choice
        label={t`Issue Reset Link`}
        effect={t`For a forgotten password. The link works once, and replaces any earlier one.`}
        onChoose={issue}
      />
      {link && (
        <AddressField
          label={t`Send this link. It works until ${until}.`}
          text={(server) => `${server}/reset-password#token=${link.token}`}
        />
      )}
    </>
  );
}

interface UserDialogProps {
  user: User;
  onChanged: () => void;
  onClose: () => void;
}

function UserDialog({ user, onChanged, onClose }: UserDialogProps): ReactElement {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const store = useFarmStore();
  const isSelf = session.current.value?.user.userId === user.id;
  const isAdmin = user.role === 'admin';
  const username = isolateName(i18n, user.username);

  async function change(body: UserChange): Promise<void> {
    await store.client.request(`/auth/users/${user.id}`, { method: 'PUT', body });
    await (isSelf ? session.checkUser() : store.refresh());
    onChanged();
  }

  return (
    <Dialog title={t`Manage ${username}`} onClose={onClose}>
      <ResetChoice user={user} />
      <Choice
        label={isAdmin ? t`Remove Admin Role` : t`Make Admin`}
        effect={t`An administrator approves users, manages their accounts and keeps the device catalogue.`}
        onChoose={() => change({ role: isAdmin ? 'user' : 'admin' })}
      />
      {!isSelf && (
        <Choice
          label={user.disabled ? t`Enable Account` : t`Disable Account`}
          effect={t`A disabled user is logged out and cannot log in. Their farm's devices and displays keep working.`}
          variant={user.disabled ? 'secondary' : 'danger'}
          onChoose={() => change({ disabled: !user.disabled })}
        />
      )}
    </Dialog>
  );
}

function RoleBadge({ user }: { user: User }): ReactElement {
  const { t } = useLingui();
  if (user.role !== 'admin') return <Badge>{t`User`}</Badge>;
  return <Badge tone="accent" icon={ShieldCheck}>{t`Administrator`}</Badge>;
}

function StatusBadge({ user }: { user: User }): ReactElement {
  const { t } = useLingui();
  if (!user.approved) return <Badge tone="warn" icon={Clock}>{t`Pending`}</Badge>;
  if (user.disabled) return <Badge tone="high" icon={Ban}>{t`Disabled`}</Badge>;
  return <Badge tone="ok" variant="quiet" icon={Check}>{t`Approved`}</Badge>;
}

function UserRow({ user, onManage }: { user: User; onManage: () => void }): ReactElement {
  const { t } = useLingui();
  const { username } = user;
  const label = t`Manage ${username}`;
  const isManageable = useMay('manage-accounts') && user.approved;
  return (
    <tr>
      <td>
        <bdi>{username}</bdi>
      </td>
      <td>
        <bdi>{user.email || '—'}</bdi>
      </td>
      <td>
        <RoleBadge user={user} />
      </td>
      <td>
        <StatusBadge user={user} />
      </td>
      <td>{useFormats().date(Date.parse(user.created_at))}</td>
      <td className="users-table-action">
        {isManageable ? (
          <Button variant="quiet" icon={UserCog} aria-label={label} onClick={onManage} />
        ) : null}
      </td>
    </tr>
  );
}

export function UsersTab({ users }: { users: User[] }): ReactElement {
  const { t } = useLingui();
  const tellSuccess = useSuccess();
  const [managedId, setManagedId] = useState<string | null>(null);
  const managed = users.find((user) => user.id === managedId);

  function onChanged(): void {
    setManagedId(null);
    tellSuccess(t`User updated successfully`);
  }

  return (
    <>
      <Card className="users-table">
        <Table label={t`All Users`}>
          <thead>
            <tr>
              <th scope="col">{t`Username`}</th>
              <th scope="col">{t`Email`}</th>
              <th scope="col">{t`Role`}</th>
              <th scope="col">{t`Status`}</th>
              <th scope="col">{t`Registered`}</th>
              <th scope="col" className="users-table-action">
                <span className="visually-hidden">{t`Actions`}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {users.map((user) => (
              <UserRow key={user.id} user={user} onManage={() => setManagedId(user.id)} />
            ))}
          </tbody>
        </Table>
      </Card>
      {managed && (
        <UserDialog user={managed} onChanged={onChanged} onClose={() => setManagedId(null)} />
      )}
    </>
  );
}
