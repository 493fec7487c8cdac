import { useLingui } from '@lingui/react/macro';
import { Check, UserCheck, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { User } from '../../../domain/api/auth';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { useSuccess } from '../../kit/actions/use-success';
import { FormActions } from '../../kit/forms/form';
import './pending-tab.css';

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
      await store.client.request(`/auth/approve-user/${user.id}`, request);
      tellSuccess(approved ? t`User approved successfully` : t`User rejected successfully`);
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

export function PendingTab({ users }: { users: User[] }): ReactElement {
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
