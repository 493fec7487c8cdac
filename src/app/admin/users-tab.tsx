import { useLingui } from '@lingui/react/macro';
import { Ban, Check, Clock, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { User } from '../../domain/api/auth';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { useFormats } from '../../ui/farm-context';
import { Table } from '../../ui/table';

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

export function UsersTab({ users }: { users: User[] }): ReactElement {
  const { t } = useLingui();
  const formats = useFormats();
  return (
    <Card>
      <Table label={t`All Users`}>
        <thead>
          <tr>
            <th scope="col">{t`Username`}</th>
            <th scope="col">{t`Email`}</th>
            <th scope="col">{t`Role`}</th>
            <th scope="col">{t`Status`}</th>
            <th scope="col">{t`Registered`}</th>
          </tr>
        </thead>
        <tbody>
          {users.map((user) => (
            <tr key={user.id}>
              <td>
                <bdi>{user.username}</bdi>
              </td>
              <td>
                <bdi>{user.email}</bdi>
              </td>
              <td>
                <RoleBadge user={user} />
              </td>
              <td>
                <StatusBadge user={user} />
              </td>
              <td>{formats.date(Date.parse(user.created_at))}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
