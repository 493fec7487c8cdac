/** Each serial is in exactly one. */
export const FLEET_STATES = ['online', 'offline', 'faulty', 'waiting', 'unclaimed'] as const;

export type FleetState = (typeof FLEET_STATES)[number];
