import { flockDayAt, type Stay } from './stays';

export const HOUSE_MODES = ['stocked', 'empty', 'paused'] as const;

export type HouseMode = (typeof HOUSE_MODES)[number];

export const PAUSE_MINUTES = { usual: 60, max: 12 * 60 };

/** A mode as it was chosen. From `until` on, the house is stocked again. */
export interface ChosenMode {
  mode: HouseMode;
  until: number | null;
}

export const STOCKED: Readonly<ChosenMode> = { mode: 'stocked', until: null };

export function modeAt(chosen: ChosenMode, now: number): ChosenMode {
  return chosen.until !== null && chosen.until <= now ? STOCKED : chosen;
}

/** A quiet house raises no alarms. */
export function isQuiet({ mode }: { mode?: HouseMode }): boolean {
  return mode === 'empty' || mode === 'paused';
}

/**
 * The mode of a house whose stays have gone from `before` to `after`. Birds that have just come in
 * are watched at once, and an empty house is quiet only until the first day of its next flock.
 */
export function modeWithFlocks(
  chosen: ChosenMode,
  before: readonly Stay[],
  after: readonly Stay[],
  now: number,
): ChosenMode {
  const [was, is] = [before, after].map((stays) => flockDayAt(stays, now)?.flock.id);
  if (is !== undefined && is !== was) return STOCKED;
  if (chosen.mode !== 'empty') return chosen;
  return { mode: 'empty', until: after.find(({ from }) => from > now)?.from ?? null };
}

/** In °C, the limits that an empty house's frost alarm may have. */
export const FROST_RANGE = { min: -20, max: 15 };
