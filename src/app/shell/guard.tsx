import { useLingui } from '@lingui/react/macro';
import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { useFarmStore } from '../../ui/farm-context';
import { Spinner } from '../../ui/spinner';
import { type Access, mayOpen } from '../base/access';
import { useApp } from '../base/app-context';
import { useMay } from '../base/may';
import { Loaded } from '../kit/page/loaded';

export interface GuardProps {
  access: Access;
  children: ReactNode;
}

/** The page that sent the user to log in, which rides in the history entry's state. */
function originOfLogin(): string {
  const from: unknown = history.state?.from;
  return typeof from === 'string' ? from : '/';
}

/** The role in another's farm comes with the summary. */
function AwaitedRole(): ReactNode {
  const { t } = useLingui();
  return (
    <Loaded resource={useFarmStore().summary.value} failureTitle={t`Unable to Load Data`}>
      {() => <Redirect to="/" replace />}
    </Loaded>
  );
}

export function Guard({ access, children }: GuardProps): ReactNode {
  const { session } = useApp();
  const role = session.current.value?.user.role;
  const mayManage = useMay('manage');
  if (mayOpen(access, role, mayManage)) return children;
  if (role === undefined) {
    const from = `${location.pathname}${location.search}${location.hash}`;
    return <Redirect to="/login" state={{ from }} replace />;
  }
  if (access === 'manager') return <AwaitedRole />;
  // The user may have been made an admin since their token was issued.
  if (access === 'admin' && session.isChecking.value) return <Spinner />;
  return <Redirect to={access === 'signed-out' ? originOfLogin() : '/'} replace />;
}
