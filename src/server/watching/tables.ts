import type { Generated, Selectable } from 'kysely';
import type {
  AlarmKind,
  AlarmStep,
  ResolvedReason,
  Severity,
  SoundedAgainReason,
} from '../../domain/codes/alarm-kinds';
import type { AnyMetric, Metric } from '../../domain/metrics/metrics';
import type { Flag, Json } from '../platform/db/tables';

export interface AlarmEventsTable {
  number: Generated<number>;
  alarm_id: string;
  type: AlarmStep;
  at: number;
  value: number | null;
  actor: string | null;
  note: string | null;
}

/** A metric is the mean of its sensors, and null when it failed or was not sent: `faults` tells which. */
export interface ReadingsTable extends Record<Metric, number | null> {
  placement: number;
  at: number;
  faults: Json | null;
  /** What was sent, for the metrics that an offset has changed. */
  uncalibrated: Json | null;
  /** Every value and mean, in place of the other columns. Null where those hold them all. */
  sensors: Json | null;
  received_at: number;
}

/** What tells whether a block can hold a match, without unpacking it. */
export interface Outline
  extends Record<`${Metric}_count`, number>,
    Record<`${Metric}_${'min' | 'max'}`, number | null> {
  placement: number;
  first_at: number;
  last_at: number;
  /** New each time that it is written. */
  stamp: number;
  count: number;
  /** How many of its values and means have one. */
  faults: number;
}

/** Packed readings of one day of UTC. A pruned block spans its day, and has only roll-ups. */
export interface BlocksTable
  extends Pick<Outline, 'placement' | 'first_at' | 'last_at'>,
    Partial<Omit<Outline, 'placement' | 'first_at' | 'last_at'>> {
  is_pruned: Flag;
  hours: Buffer;
  quarters: Buffer;
  readings: Buffer | null;
}

export interface ImportsTable {
  number: Generated<number>;
  id: string;
  device: number;
  key: string;
  file: string | null;
  actor: string | null;
  /** Those that it added values to. */
  channels: Json;
  created_at: number;
}

/** What one call of an import added to one day of UTC. */
export interface ImportPartsTable {
  number: Generated<number>;
  import: number;
  placement: number;
  first_at: number;
  last_at: number;
  count: number;
  /** It holds live values that found the import's in their place, and take it if that is undone. */
  is_live: Flag;
  /** Otherwise it has a 1 for each value. */
  block: Buffer;
}

interface AlarmsTable {
  /** Orders alarms that were raised in the same millisecond. */
  number: Generated<number>;
  id: string;
  farm_id: string;
  house: number | null;
  /** The one that raised it. */
  device: number | null;
  sensors: Json;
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

export interface BindingsTable {
  id: string;
  device: number;
  topic: string;
  has_time: Flag;
  command_topic: string | null;
}

declare module '../platform/db/tables' {
  interface Tables {
    readings: ReadingsTable;
    blocks: BlocksTable;
    imports: ImportsTable;
    import_parts: ImportPartsTable;
    alarms: AlarmsTable;
    alarm_events: AlarmEventsTable;
    alarm_reads: { alarm_id: string; user_id: string };
    heard_messages: { number: Generated<number>; device: number; account: string };
    sent_numbers: { device: number; key: string; example: number; metric: AnyMetric | null };
    announced_topics: { device: number } & Record<
      'catalogue_id' | 'topic' | 'device_class' | 'unit',
      string
    >;
    lorawan_keys: { farm_id: string; key_hash: string; unknown_eui: string | null };
    mqtt_bindings: BindingsTable;
  }
}
