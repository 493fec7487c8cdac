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
