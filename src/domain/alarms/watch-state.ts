import type { AlarmDetails } from '../api/alerts';
import type {
  AlarmKind,
  LimitAlarmKind,
  ResolvedReason,
  Severity,
  SoundedAgainReason,
} from '../codes/alarm-kinds';
import type { LimitSources } from '../flocks/limits-at';
import type { ChosenMode } from '../flocks/modes';
import type { IssueCode } from '../metrics/faults';
import type { ByMetric, Metric } from '../metrics/metrics';

/** What a device's owner has chosen. */
export interface WatchRules extends LimitSources {
  mode: ChosenMode;
  offlineAfterSeconds: number | null;
  alarmDelaySeconds: number;
  notFitted: readonly Metric[];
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

interface OpenAlarm {
  severity: Severity;
  details: AlarmDetails;
  raisedAt?: number;
  /** Since when every reading has been good, though not yet enough to end it. */
  insideSince: number | null;
  /** When a person answered it, and the value then. */
  acknowledged?: { at: number; value: number | null };
}

/**
 * All that is remembered of a device between readings. It is plain data and holds no timer, so it
 * is stored with the reading that moved it and any server can carry on from it.
 */
export interface WatchState {
  firstCallAt: number | null;
  /** How far the times in the last call were from the server's. Negative is behind. */
  clockOffsetMs: number;
  /** The time of the first reading since the device was last away. */
  backSince: number | null;
  /** Set by a server's return, and cleared by the device's. */
  excusedUntil: number | null;
  sensors: Partial<ByMetric<SensorState>>;
  paces: Partial<ByMetric<Pace>>;
  /** Of the calls that brought something new. A device may gather readings for hours. */
  calls?: Pace;
  /** When each kind of alarm ended by itself in the last minutes. */
  recoveries?: Partial<Record<AlarmKind, number[]>>;
  /** Since when a value has been past a limit whose alarm is waiting out its delay. */
  outsideSince: Partial<Record<LimitAlarmKind, number>>;
  open: Partial<Record<AlarmKind, OpenAlarm>>;
  /** The last minutes, oldest first, while a flock is watched for a fast rise. */
  temperatures?: Sample[];
  /** Set while the house is empty or paused, so that the end of that is noticed. */
  quiet?: true;
}

export type AlarmEvent =
  | {
      type: 'raised';
      kind: AlarmKind;
      at: number;
      severity: Severity;
      value: number | null;
      threshold: number | null;
      details: AlarmDetails;
    }
  | { type: 'changed'; kind: AlarmKind; at: number; severity: Severity; details: AlarmDetails }
  | {
      type: 'sounded_again';
      kind: AlarmKind;
      at: number;
      reason: SoundedAgainReason;
      value: number | null;
    }
  | { type: 'resolved'; kind: AlarmKind; at: number; reason: ResolvedReason };

export function newWatchState(): WatchState {
  return {
    firstCallAt: null,
    clockOffsetMs: 0,
    backSince: null,
    excusedUntil: null,
    sensors: {},
    paces: {},
    outsideSince: {},
    open: {},
  };
}
