import type { Generated, Kysely, Selectable } from 'kysely';
import type { TokenKind } from '../../../domain/api/access-tokens';
import type {
  AlarmKind,
  ResolvedReason,
  Severity,
  SoundedAgainReason,
} from '../../../domain/codes/alarm-kinds';
import type { HouseMode } from '../../../domain/flocks/modes';
import type { ByMetric, Metric } from '../../../domain/metrics/metrics';
import type { FarmRole } from '../../../domain/people/roles';
import type { DisplayTables } from '../../outputs/displays/tables';
import type { BellsTable } from '../../outputs/notifications/notices/tables';
import type { NotifyTables } from '../../outputs/tables';
import type { AttemptsTable, ResetLinksTable } from '../../people/tables';
import type { TeamTables } from '../../people/team/tables';
import type { CommandsTable } from '../../things/devices/command-tables';
import type { FlockTables } from '../../things/tables';
import type { ConnectingTables } from '../../watching/ingest/tables';
import type { AlarmEventsTable } from '../../watching/tables';

// Times are epoch milliseconds. Flags and JSON take the forms that both databases share.
export type Flag = 0 | 1;
type Json = string;

export interface UsersTable {
  id: string;
  name: string;
  username: string;
  /** Folded, so that two accounts cannot differ by case alone. */
  username_key: string;
  email: string;
  email_key: string;
  phone: string;
  role: 'admin' | 'user';
  approved: Flag;
  disabled: Flag;
  password_hash: string;
  /** Raising it ends every sign-in of the user. */
  token_version: number;
  created_at: number;
}

export interface FarmsTable {
  id: string;
  name: string;
  /** Null until its owner's browser has told one. */
  timezone: string | null;
  version: number;
  created_at: number;
}

export interface MembershipsTable {
  farm_id: string;
  user_id: string;
  role: FarmRole;
  ends_at: number | null;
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

export interface DeviceLimitsTable {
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

/** A metric is null when it failed or was not sent; `faults` tells which. */
export interface ReadingsTable extends ByMetric<number | null> {
  device: number;
  at: number;
  faults: Json | null;
  /** What was sent, for the metrics that an offset has changed. */
  uncalibrated: Json | null;
  received_at: number;
}

export type Totals = { readings: number } & Record<`${Metric}_${'count' | 'sum'}`, number> &
  Record<`${Metric}_${'min' | 'max'}`, number | null>;

export interface RollupsTable extends Totals {
  device: number;
  width: number;
  at: number;
}

export interface AlarmsTable {
  /** Orders alarms that were raised in the same millisecond. */
  number: Generated<number>;
  id: string;
  farm_id: string;
  device: number | null;
  kind: AlarmKind;
  severity: Severity;
  value: number | null;
  threshold: number | null;
  details: Json;
  raised_at: number;
  resolved_at: number | null;
  resolved_reason: ResolvedReason | null;
  acknowledged_at: number | null;
  acknowledged_by: string | null;
  acknowledged_note: string | null;
  /** How many times it has asked for an answer. */
  soundings: Generated<number>;
  sounded_again: SoundedAgainReason | null;
  sounded_again_at: number | null;
}

export type AlarmRow = Selectable<AlarmsTable>;

export interface AccessTokensTable {
  id: string;
  farm_id: string;
  issuer_id: string | null;
  name: string;
  kind: TokenKind;
  token_hash: string;
  devices: Json | null;
  origins: Json | null;
  expires_at: number | null;
  last_used_at: number | null;
  created_at: number;
}

export interface Tables
  extends ConnectingTables,
    DisplayTables,
    FlockTables,
    NotifyTables,
    TeamTables {
  secrets: { name: string; value: string };
  heartbeat: { id: 1; alive_at: number; jumps: Generated<Json> };
  users: UsersTable;
  reset_links: ResetLinksTable;
  attempts: AttemptsTable;
  farms: FarmsTable;
  memberships: MembershipsTable;
  catalogue: CatalogueTable;
  devices: DevicesTable;
  device_limits: DeviceLimitsTable;
  device_states: DeviceStatesTable;
  commands: CommandsTable;
  readings: ReadingsTable;
  rollups: RollupsTable;
  alarms: AlarmsTable;
  alarm_events: AlarmEventsTable;
  alarm_reads: { alarm_id: string; user_id: string };
  bells: BellsTable;
  access_tokens: AccessTokensTable;
}

export type Database = Kysely<Tables>;

export type Engine = 'sqlite' | 'postgres';
