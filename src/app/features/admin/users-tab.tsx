import { useLingui } from '@lingui/react/macro';
import { Ban, Check, Clock, ShieldCheck, UserCog } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { User } from '../../../domain/api/auth';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFormats } from '../../../ui/farm-context';
import { Table } from '../../../ui/table';
import { useMay } from '../../base/may';
import { useSuccess } from '../../kit/actions/use-success';
import { UserDialog } from './user-dialog';
import './users-tab.css';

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
