import type { ReactNode } from 'react';
import { answersAlarms, type FarmRole, isAtLeast } from '../../domain/people/roles';
import type { ServerFeature } from '../../store/adapting-client';
import { useApp } from './app-context';
import type { SignedIn } from './session';

/** In another's farm it is unknown until the summary comes. */
function roleOf(signedIn: SignedIn | null): FarmRole | undefined {
  if (!signedIn) return undefined;
  return signedIn.farmId === null ? 'owner' : signedIn.store.summary.value.data?.role;
}

function hasRole(signedIn: SignedIn | null, allows: (role: FarmRole) => boolean): boolean {
  const role = roleOf(signedIn);
  return role !== undefined && allows(role);
}

export function isOffered(signedIn: SignedIn | null, feature: ServerFeature): boolean {
  return signedIn?.offers(feature) ?? true;
}

export type Ability = 'acknowledge' | 'manage' | 'leave' | ServerFeature;

function isAllowed(signedIn: SignedIn | null, ability: Ability): boolean {
  switch (ability) {
    case 'acknowledge':
      return isOffered(signedIn, 'follow-alarms') && hasRole(signedIn, answersAlarms);
    case 'manage':
      return hasRole(signedIn, (role) => isAtLeast(role, 'manager'));
    case 'leave':
      return (
        hasRole(signedIn, (role) => role !== 'owner') &&
        !signedIn?.store.summary.value.data?.support_until
      );
    default:
      return isOffered(signedIn, ability);
  }
}

/** The user's role in the open farm. */
export function useRole(): FarmRole | undefined {
  return roleOf(useApp().session.current.value);
}

/** Whether the user's role and their server both allow it. The server has the last word. */
export function useMay(ability: Ability): boolean {
  return isAllowed(useApp().session.current.value, ability);
}

/**
 * Leaves out what the user could only be refused. Without `may` it leaves out nothing.
 * @useSignals since it has no JSX
 */
export function Only({ may, children }: { may?: Ability; children: ReactNode }): ReactNode {
  const signedIn = useApp().session.current.value;
  return !may || isAllowed(signedIn, may) ? children : null;
}

/** `manager` is a role in the open farm, and `admin` a role on the server. */
export type Access = 'anyone' | 'signed-out' | 'signed-in' | 'manager' | 'admin';

/** `role` is undefined when nobody is signed in. */
export function mayOpen(access: Access, role: string | undefined, mayManage: boolean): boolean {
  if (access === 'anyone') return true;
  if (role === undefined) return access === 'signed-out';
  if (access === 'manager') return mayManage;
  return access === 'signed-in' || (access === 'admin' && role === 'admin');
}
