import type { ReactNode } from 'react';
import { answersAlarms, type FarmRole, isAtLeast } from '../../domain/team/roles';
import { useApp } from '../app-context';

/** What not every member may do. The server has the last word. */
const ABILITIES = {
  acknowledge: answersAlarms,
  manage: (role: FarmRole): boolean => isAtLeast(role, 'manager'),
  leave: (role: FarmRole): boolean => role !== 'owner',
};

export type Ability = keyof typeof ABILITIES;

/** The user's role in the open farm. In another's farm it is unknown until the summary comes. */
export function useRole(): FarmRole | undefined {
  const signedIn = useApp().session.current.value;
  if (!signedIn) return undefined;
  return signedIn.farmId === null ? 'owner' : signedIn.store.summary.value.data?.role;
}

export function useMay(): (ability: Ability) => boolean {
  const role = useRole();
  return (ability) => role !== undefined && ABILITIES[ability](role);
}

/** Leaves out what the user could only be refused. */
export function Only({ may, children }: { may: Ability; children: ReactNode }): ReactNode {
  return useMay()(may) ? children : null;
}
