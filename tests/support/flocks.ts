import { DEFAULT_FLOCK_ALARMS, GUIDE_CURVES } from '../../src/domain/flocks/presets';
import type { FlockPlan } from '../../src/domain/flocks/stays';

export const rossFlock = (fields: Partial<FlockPlan> & { placedOn: string }): FlockPlan => ({
  id: fields.placedOn,
  name: null,
  preset: 'ross',
  timeZone: 'UTC',
  curve: GUIDE_CURVES.ross,
  alarms: DEFAULT_FLOCK_ALARMS,
  endedAt: null,
  ...fields,
});

/** The UTC date on which a flock that is `age` days old at `now` was placed. */
export const placedOn = (now: number, age: number) =>
  new Date(now - age * 86_400_000).toISOString().slice(0, 10);
