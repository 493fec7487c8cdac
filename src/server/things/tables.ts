import type { Generated } from 'kysely';
import type { Preset } from '../../domain/flocks/presets';

export interface FlocksTable {
  number: Generated<number>;
  id: string;
  farm_id: string;
  name: string | null;
  preset: Preset;
  /** A day of the farm, YYYY-MM-DD. */
  placed_on: string;
  /** JSON. A preset's curve is copied here, so that no upgrade rejudges a flock's past. */
  curve: string;
  /** JSON. */
  alarms: string;
  ended_at: number | null;
  created_at: number;
}

export interface FlockTables {
  flocks: FlocksTable;
  flock_devices: { device: number; flock: number };
}
