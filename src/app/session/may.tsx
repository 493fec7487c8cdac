import type { ReactNode } from 'react';
import { answersAlarms, type FarmRole, isAtLeast } from '../../domain/team/roles';
import { useApp } from '../app-context';
import type { SignedIn } from './create-session';

/** In another's farm it is unknown until the summary comes. */
function roleOf(signedIn: SignedIn | null): FarmRole | undefined {
  if (!signedIn) return undefined;
  return signedIn.farmId === null ? 'owner' : signedIn.store.summary.value.data?.role;
}

function hasRole(signedIn: SignedIn | null, allows: (role: FarmRole) => boolean): boolean {
  const role = roleOf(signedIn);
  return role !== undefined && allows(role);
}

const hasFullServer = (signedIn: SignedIn | null): boolean => !signedIn?.isBasic.value;

/** `use-full-server` is all that a basic server, with only the original calls, cannot do. */
export type Ability = 'acknowledge' | 'manage' | 'leave' | 'use-full-server';

const ABILITIES: Record<Ability, (signedIn: SignedIn | null) => boolean> = {
  acknowledge: (signedIn) => hasFullServer(signedIn) && hasRole(signedIn, answersAlarms),
  manage: (signedIn) => hasRole(signedIn, (role) => isAtLeast(role, 'manager')),
  leave: (signedIn) => hasRole(signedIn, (role) => role !== 'owner'),
  'use-full-server': hasFullServer,
};

/** The user's role in the open farm. */
export function useRole(): FarmRole | undefined {
  return roleOf(useApp().session.current.value);
}

/** Whether the user's role and their server both allow it. The server has the last word. */
export function useMay(ability: Ability): boolean {
  return ABILITIES[ability](useApp().session.current.value);
}

/** Leaves out what the user could only be refused. Without `may` it leaves out nothing. */
export function Only({ may, children }: { may?: Ability; children: ReactNode }): ReactNode {
  const signedIn = useApp().session.current.value;
  return !may || ABILITIES[may](signedIn) ? children : null;
}
