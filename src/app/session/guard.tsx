import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { Spinner } from '../../ui/spinner';
import { useApp } from '../app-context';
import { type Access, mayOpen } from './access';

export interface GuardProps {
  access: Access;
  children: ReactNode;
}

/** The page that sent the user to log in, which rides in the history entry's state. */
function originOfLogin(): string {
  const from: unknown = history.state?.from;
  return typeof from === 'string' ? from : '/';
}

export function Guard({ access, children }: GuardProps): ReactNode {
  const { session } = useApp();
  const role = session.current.value?.user.role;
  if (mayOpen(access, role)) return children;
  if (role === undefined) {
    const from = `${location.pathname}${location.search}${location.hash}`;
    return <Redirect to="/login" state={{ from }} replace />;
  }
  // The user may have been made an admin since their token was issued.
  if (access === 'admin' && session.isChecking.value) return <Spinner />;
  return <Redirect to={access === 'signed-out' ? originOfLogin() : '/'} replace />;
}
