import type { AlarmDetails, AlarmSensor } from '../api/alerts';
import type { AlarmKind, ResolvedReason, Severity, SoundedAgainReason } from '../codes/alarm-kinds';
import type { LimitSources } from '../flocks/limits-at';
import type { ChosenMode } from '../flocks/modes';
import type { IssueCode } from '../metrics/faults';
import type { LimitAlarmKind } from '../metrics/limits';
import type { ByChannel, Sensor } from '../metrics/sensors';

/** What people have chosen for one device. */
export interface DeviceRules {
  number: number;
  name: string;
  offlineAfterSeconds: number | null;
  sensors: readonly Sensor[];
}

/** A house that may have probes outside. */
export interface Station {
  state: HouseState;
  rules: HouseRules;
}

/** What people have chosen for a house and all that is in it. */
export interface HouseRules extends LimitSources {
  mode: ChosenMode;
  alarmDelaySeconds: number;
  frostBelow?: number | null;
  devices: readonly DeviceRules[];
  /** The farm's other houses that measure the weather, where a flock's limits need it. */
  stations?: readonly Station[];
}

/** The newest live word from one sensor. */
export interface SensorState {
  /** Never later than its arrival. */
  at: number;
  /** The time that the device gave, if that was later. */
  datedAt?: number;
  value: number | null;
  fault: IssueCode | null;
  lastGoodValue: number | null;
  failuresRunning: number;
  /** Its device has moved since, so it says nothing of this house. */
  isFromElsewhere?: true;
  /** Why it is past trusting. Only a good reading clears this. */
  malfunction: IssueCode | null;
}

/** When something was last sent, live or late, and the gaps before that. */
export interface Pace {
  at: number;
  /** When the report began, if it has had several messages. */
  reportAt?: number;
  gapsMs: number[];
  /** What those gaps show. Kept, since one reading asks for it dozens of times. */
  usualMs: number | null;
}

export type Sample = [at: number, value: number];

/** The hottest probe and, negated, the coldest: at a few recent times, and at their most. */
export interface Course extends Record<'high' | 'low', { values: number[]; record: Sample }> {
  times: number[];
}

interface OpenAlarm {
  severity: Severity;
  details: AlarmDetails;
  sensors?: AlarmSensor[];
  raisedAt?: number;
  /** How far past its limit an unsteady alarm was when it last sounded. */
  soundedExcess?: number;
  /** Since when every reading has been good, though not yet enough to end it. */
  insideSince: number | null;
  /** When a person answered it, and the value then. */
  acknowledged?: { at: number; value: number | null };
}

/** The alarms of a house, or of one device. */
export interface Alarms {
  open: Partial<Record<AlarmKind, OpenAlarm>>;
  /** When each kind of alarm ended by itself in the last minutes. */
  recoveries?: Partial<Record<AlarmKind, number[]>>;
}

/** What a device says of itself. */
export interface DeviceInfo {
  battery?: number;
  rssi?: number;
  firmware?: string;
}

export interface DeviceState extends Alarms {
  firstCallAt: number | null;
  /** How far the times in the last call were from the server's. Negative is behind. */
  clockOffsetMs: number;
  lastCallAt?: number;
  /** The time of the first reading since the device was last away. */
  backSince: number | null;
  /** Set by a server's return, and cleared by the device's. */
  excusedUntil: number | null;
  sensors: ByChannel<SensorState>;
  paces: ByChannel<Pace>;
  /** Of the calls that brought something new. A device may gather readings for hours. */
  calls?: Pace;
  info?: DeviceInfo;
}

export interface WaterTrouble {
  kind: 'water_stopped' | 'water_high' | 'water_low';
  litres: number;
  usual: number;
}

/** What a water meter's history showed at `at`. The totals are of the day that ends at `until`. */
export interface MeterState {
  at: number;
  until: number;
  today: number;
  yesterday: number | null;
  trouble?: WaterTrouble;
}

/**
 * All that is remembered of a house between readings. It is plain data and holds no timer, so it
 * is stored with the reading that moved it and any server can carry on from it.
 */
export interface HouseState extends Alarms {
  /** By number. One that has never called may be missing. */
  devices: Partial<Record<number, DeviceState>>;
  /** The sensors that have passed a limit since all were last inside: by id, their values then. */
  past: Partial<Record<LimitAlarmKind, Record<string, number>>>;
  /** Since when a value has been past a limit whose alarm is waiting out its delay. */
  outsideSince: Partial<Record<LimitAlarmKind, number>>;
  /** Each probe's last minutes by its id, oldest first, while a flock is watched for a fast rise. */
  temperatures?: Partial<Record<string, Sample[]>>;
  course?: Course;
  /** By sensor id. */
  meters?: Partial<Record<string, MeterState>>;
  /** Set while the house is empty and watched for frost. */
  frost?: true;
  /** Set while the house is empty or paused, so that the end of that is noticed. */
  quiet?: true;
}

interface Happening {
  kind: AlarmKind;
  at: number;
  /** Whose alarm it is. Null is the house's. */
  device: number | null;
}

interface Standing {
  severity: Severity;
  details: AlarmDetails;
  sensors: AlarmSensor[];
}

export type AlarmEvent = Happening &
  (
    | (Standing & {
        type: 'raised';
        /** The device whose sensor raised it. */
        by: number | null;
        value: number | null;
        threshold: number | null;
      })
    | (Standing & { type: 'changed' })
    | { type: 'sounded_again'; reason: SoundedAgainReason; value: number | null }
    | { type: 'resolved'; reason: ResolvedReason }
  );

export function newHouseState(): HouseState {
  return { devices: {}, open: {}, past: {}, outsideSince: {} };
}

export function deviceStateOf({ devices }: HouseState, number: number): DeviceState {
  return (
    devices[number] ?? {
      firstCallAt: null,
      clockOffsetMs: 0,
      backSince: null,
      excusedUntil: null,
      sensors: {},
      paces: {},
      open: {},
    }
  );
}
