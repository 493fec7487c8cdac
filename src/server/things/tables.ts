import type { Generated } from 'kysely';
import type { CommandType } from '../../domain/api/ingest';
import type { HouseMode } from '../../domain/flocks/modes';
import type { Preset } from '../../domain/flocks/presets';
import type { Channel, SensorUse } from '../../domain/metrics/sensors';
import type { Flag, Json } from '../platform/db/tables';

export interface FlocksTable {
  number: Generated<number>;
  id: string;
  farm_id: string;
  name: string | null;
  preset: Preset;
  /** The earliest of its houses' first days. */
  placed_on: string;
  /** JSON. A preset's curve is copied here, so that no upgrade rejudges a flock's past. */
  curve: string;
  /** JSON. */
  alarms: string;
  created_at: number;
}

/** A flock's days in one house, as they were entered. */
export interface FlockHousesTable {
  house: number;
  flock: number;
  /** A day of the farm, YYYY-MM-DD. */
  placed_on: string;
  ended_at: number | null;
  /** It had lost the house altogether before the upgrade, and has none until its days are changed. */
  is_displaced: Flag;
}

export interface CatalogueTable {
  id: string;
  /** As it was entered. */
  serial: string;
  serial_key: string;
  /** Above 0 only for a second spelling that release 0.1.0 let in. */
  twin: Generated<number>;
  /** The catalogue's revision when it was added or last edited. */
  revision: number;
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

export interface HousesTable {
  number: Generated<number>;
  id: string;
  farm_id: string;
  name: string;
  alarm_delay_seconds: Generated<number>;
  frost_below: number | null;
  mode: Generated<HouseMode>;
  /** When the mode gives way to `stocked` by itself. */
  mode_until: number | null;
  deleted_at: number | null;
  created_at: number;
}

/** The row that changes with each reading. Locking it orders all work on a house and its devices. */
export interface HouseStatesTable {
  house: number;
  watch: Json;
  /** The condition that the farm's version last told screens of. */
  condition: string;
  due_at: number | null;
  /** New with each commit that locks the house, so what is kept of it in memory is known to be current. */
  stamp: Generated<number>;
  /** The same, but a live reading that is its device's newest leaves it. */
  past_stamp: Generated<number>;
}

export interface DevicesTable {
  /** What other tables call `device`. */
  number: Generated<number>;
  id: string;
  farm_id: string;
  device_id: string;
  catalogue_id: string;
  name: string;
  location: string | null;
  key_hash: string | null;
  offline_after_seconds: number | null;
  eui: string | null;
  /** When its last queued command expires. It spares ingest a query when none waits. */
  commands_until: number | null;
  /** Until when someone is looking at its messages, so that good ones are kept too. */
  watched_until: number | null;
  archived_at: number | null;
  created_at: number;
}

/** A device's time in one house. Readings belong to it, so a device that moves leaves them behind. */
export interface PlacementsTable {
  number: Generated<number>;
  device: number;
  house: number;
  ended_at: number | null;
  /** What the judging of its next reading needs to know of those before. */
  runs: Json | null;
  reading_count: Generated<number>;
  /** Pruned ones included. */
  first_reading_at: number | null;
  last_reading_at: number | null;
  /** Its readings up to this time are in blocks, and `loose_rows` later ones are rows. */
  packed_until: Generated<number>;
  loose_rows: Generated<number>;
  /** Raw readings before this time may have been deleted. */
  pruned_before: Generated<number>;
}

export interface SensorsTable {
  number: Generated<number>;
  id: string;
  device: number;
  channel: Channel;
  key: string | null;
  /** Its key on a unit that was replaced. The new unit's sensor of that name takes it over first. */
  former_key: string | null;
  /** The MQTT topic that its key belongs to. */
  origin: string | null;
  /** In per cent, behind a bridge, where each transmitter has its own. */
  battery: number | null;
  label: string | null;
  use: SensorUse;
  /** While it is `off`, the use that it had before, if it had one. */
  former_use: SensorUse | null;
  /** When it went from `alarm` to `off`. Until then it spoke for its house, and its past still does. */
  off_at: number | null;
  /** Its offset, which SQL has as a word of its own. */
  calibration: number;
  position: Json | null;
  is_new: Flag;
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
    /** One row. */
    catalogue_revision: { number: number };
    /** An admin's choices for the whole server. One that is off has no row. */
    switches: { name: 'own_sensors_for_everyone' };
    devices: DevicesTable;
    houses: HousesTable;
    house_limits: { house: number; starts_at: number; limits: Json };
    house_states: HouseStatesTable;
    placements: PlacementsTable;
    sensors: SensorsTable;
    commands: CommandsTable;
    flocks: FlocksTable;
    flock_houses: FlockHousesTable;
  }
}
