import type { Generated } from 'kysely';
import type { CommandType } from '../../domain/api/ingest';
import type { HouseMode } from '../../domain/flocks/modes';
import type { Preset } from '../../domain/flocks/presets';
import type { Flag, Json } from '../platform/db/tables';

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

export interface CatalogueTable {
  id: string;
  serial: string;
  model: string;
  manufacturer: string;
  batch_number: string | null;
  manufacturing_date: string | null;
  notes: string | null;
  is_active: Flag;
  reserved_for: string | null;
  factory_key_hash: string | null;
  created_at: number;
}

export interface DevicesTable {
  /** What other tables call `device`: a UUID on every reading would double its size. */
  number: Generated<number>;
  id: string;
  farm_id: string;
  device_id: string;
  catalogue_id: string;
  name: string;
  location: string | null;
  key_hash: string | null;
  offline_after_seconds: number | null;
  alarm_delay_seconds: number;
  not_fitted: Json;
  eui: string | null;
  offsets: Json | null;
  mode: Generated<HouseMode>;
  /** When the mode gives way to `stocked` by itself. */
  mode_until: number | null;
  archived_at: number | null;
  created_at: number;
}

interface DeviceLimitsTable {
  device: number;
  starts_at: number;
  limits: Json;
}

/** The row that changes with each reading. Locking it orders all work on its device. */
export interface DeviceStatesTable {
  device: number;
  watch: Json;
  /** The condition that the farm's version last told screens of. */
  condition: string;
  due_at: number | null;
  /** What the judging of its next reading needs to know of those before. */
  runs: Json | null;
  reading_count: number;
  last_reading_at: number | null;
  /** When its last queued command expires. It spares ingest a query when none waits. */
  commands_until: number | null;
  /** Raw readings before this time may have been deleted. */
  pruned_before: Generated<number>;
  /** Until when someone is looking at its messages, so that good ones are kept too. */
  watched_until: number | null;
}

export interface CommandsTable {
  /** Orders commands that were queued in the same millisecond. */
  number: Generated<number>;
  id: string;
  device: number;
  type: CommandType;
  queued_at: number;
  expires_at: number;
  delivered_at: number | null;
}

declare module '../platform/db/tables' {
  interface Tables {
    catalogue: CatalogueTable;
    /** An admin's choices for the whole server. One that is off has no row. */
    switches: { name: 'own_sensors_for_everyone' };
    devices: DevicesTable;
    device_limits: DeviceLimitsTable;
    device_states: DeviceStatesTable;
    commands: CommandsTable;
    flocks: FlocksTable;
    flock_devices: { device: number; flock: number };
  }
}
