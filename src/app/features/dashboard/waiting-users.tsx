import { useLingui } from '@lingui/react/macro';
import { UserPlus } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { useApp } from '../../base/app-context';

function Requests(): ReactElement | null {
  const { t } = useLingui();
  const { data } = useFarmStore().resource<{ users: unknown[] }>('/auth/pending-users').value;
  if (!data?.users.length) return null;
  return (
    <Notice role="note" icon={UserPlus} title={t`Someone has registered, and waits for approval.`}>
      <Link href="/admin" style={{ color: 'inherit' }}>{t`See the requests`}</Link>
    </Notice>
  );
}

/** Nothing else tells an admin of a registration. */
export function WaitingUsers(): ReactElement | null {
  const isAdmin = useApp().session.current.value?.user.role === 'admin';
  return isAdmin ? <Requests /> : null;
}
