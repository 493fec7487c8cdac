import { isUuid } from '../../domain/devices/devices';
import type { AppStorage } from './browser-storage';

/** A farm's id, null for the user's own, or undefined when they have not chosen. */
export type FarmChoice = string | null | undefined;

const KEY = 'farm-climate.farm';
const OWN = 'own';

/** It is kept with its user's id, so that the next person at this browser starts afresh. */
export function readFarmChoice(storage: AppStorage, userId: string): FarmChoice {
  const [chooser, farm = ''] = storage.read(KEY)?.split(' ') ?? [];
  if (chooser !== userId) return undefined;
  if (farm === OWN) return null;
  return isUuid(farm) ? farm : undefined;
}

export function writeFarmChoice(storage: AppStorage, userId: string, choice: FarmChoice): void {
  storage.write(KEY, choice === undefined ? null : `${userId} ${choice ?? OWN}`);
}
