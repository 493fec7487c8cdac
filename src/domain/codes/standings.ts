/**
 * How a house or a farm is doing, worst first. `unknown` is silence or a sensor in doubt, `waiting`
 * has had no reading yet, and `empty` has no birds or no device.
 */
export const STANDINGS = ['critical', 'unknown', 'warning', 'normal', 'waiting', 'empty'] as const;

export type Standing = (typeof STANDINGS)[number];

export function needsALook({ status }: { status: Standing }): boolean {
  return STANDINGS.indexOf(status) < STANDINGS.indexOf('normal');
}
