import type { ReactNode } from 'react';
import { type FarmRole, isAtLeast } from '../../domain/team/roles';
import { useApp } from '../app-context';

/** The least role for each thing that not every member may do. The server has the last word. */
const LEAST_ROLES = {
  acknowledge: 'worker',
  manage: 'manager',
} as const satisfies Record<string, FarmRole>;

export type Ability = keyof typeof LEAST_ROLES;

/** The user's role in the open farm. In another's farm it is unknown until the summary comes. */
export function useRole(): FarmRole | undefined {
  const signedIn = useApp().session.current.value;
  if (!signedIn) return undefined;
  return signedIn.farmId === null ? 'owner' : signedIn.store.summary.value.data?.role;
}

export function useMay(): (ability: Ability) => boolean {
  const role = useRole();
  return (ability) => role !== undefined && isAtLeast(role, LEAST_ROLES[ability]);
}

/** Leaves out what the user could only be refused. */
export function Only({ may, children }: { may: Ability; children: ReactNode }): ReactNode {
  return useMay()(may) ? children : null;
}
