import type { Generated } from 'kysely';
import type { Flag } from '../../platform/db/tables';

export interface BindingsTable {
  id: string;
  device: number;
  topic: string;
  has_time: Flag;
  command_topic: string | null;
}

export interface ConnectingTables {
  heard_messages: { number: Generated<number>; device: number; account: string };
  lorawan_keys: { farm_id: string; key_hash: string; unknown_eui: string | null };
  mqtt_bindings: BindingsTable;
  /** An admin's choices for the whole server. One that is off has no row. */
  switches: { name: 'own_sensors_for_everyone' };
}
