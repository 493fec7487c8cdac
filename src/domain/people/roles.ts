/** The roles that can be given. A farm's one owner is whoever it was made for. */
export const GIVEN_ROLES = ['manager', 'worker', 'viewer'] as const;

/** Each may do all that those after it may. */
export const FARM_ROLES = ['owner', ...GIVEN_ROLES] as const;

/** What can give a person a role in a farm. */
export const GRANT_SOURCES = ['membership', 'organisation', 'support'] as const;

export type GrantSource = (typeof GRANT_SOURCES)[number];
export type GivenRole = (typeof GIVEN_ROLES)[number];
export type FarmRole = (typeof FARM_ROLES)[number];

export function isAtLeast(role: FarmRole, least: FarmRole): boolean {
  return FARM_ROLES.indexOf(role) <= FARM_ROLES.indexOf(least);
}

/** Whoever can answer an alarm is told of it. */
export function answersAlarms(role: FarmRole): boolean {
  return isAtLeast(role, 'worker');
}
