import { useLingui } from '@lingui/react/macro';
import { BellOff, Hourglass, UserX } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Reach } from '../../../domain/api/notifications';
import type { Member } from '../../../domain/api/team';
import { Badge } from '../../../ui/badge';
import { useFarmStore } from '../../../ui/farm-context';

export function AccountBadge({ member }: { member: Member }): ReactElement | null {
  const { t } = useLingui();
  if (member.account === 'active') return null;
  if (member.account === 'disabled') return <Badge tone="warn" icon={UserX}>{t`Disabled`}</Badge>;
  return <Badge tone="warn" icon={Hourglass}>{t`Pending Approval`}</Badge>;
}

/** Says why a member would not get an alarm. Nothing is shown when they would. */
export function StandingBadge({ member }: { member: Member }): ReactElement | null {
  const { t } = useLingui();
  const people = useFarmStore().resource<Reach>('/notifications/reach').value.data?.people;
  if (member.account !== 'active') return <AccountBadge member={member} />;
  const reach = people?.find(({ user_id }) => user_id === member.user_id);
  if (!reach || reach.reachable) return null;
  return (
    <Badge tone="warn" icon={BellOff}>
      {reach.switched_off ? t`Alarms switched off` : t`Unreachable`}
    </Badge>
  );
}
