// Published in the package's declarations, where the build spells out these two imports.
import type { AnyMetric } from '../domain/metrics/metrics';
import type { ValueStatus } from '../domain/metrics/status';

export type FarmMetric = AnyMetric;

/** Only `normal` means that all is well. `stale` is a last known value. */
export type FarmStatus = ValueStatus;

/** A function is asked once, and again whenever its token is refused or it fails. */
export type FarmTokenSource = string | (() => string | null | Promise<string | null>);

/** An alarm, as `GET /api/sensor-alerts` gives it. */
export interface FarmAlert {
  id: string;
  house_id: string | null;
  house_name: string | null;
  device_id: string | null;
  device_name: string | null;
  alert_type: string;
  severity: 'critical' | 'warning' | 'info';
  timestamp: string;
  value: number | null;
  threshold: number | null;
}

export interface FarmSensor {
  id: string;
  device_id: string;
  metric: FarmMetric;
  label: string | null;
  use: 'alarm' | 'record' | 'outside' | 'off';
  value: number | null;
  status: FarmStatus | 'not_connected';
  at: string | null;
}

export interface FarmValue {
  /** The mean of its sensors while all are inside the limits, and otherwise the worst one's. */
  value: number | null;
  min: number | null;
  max: number | null;
  status: FarmStatus;
}

export interface FarmHouse {
  id: string;
  name: string;
  /** The `device_id` of each. */
  devices: string[];
  values: Partial<Record<FarmMetric, FarmValue>>;
  sensors: FarmSensor[];
}

export interface FarmDevice {
  device_id: string;
  device_name: string;
  house_id: string;
  location: string | null;
  /** Of its last reading. */
  timestamp: string | null;
  connection: 'waiting' | 'online' | 'offline';
}

/** The farm as it is now: the answer of `GET /api/dashboard/summary`. */
export interface FarmSummary {
  /** The server's clock. */
  now: string;
  /** Its `name` is empty until the farm sets one. */
  farm: { id: string; name: string; timezone: string; simulated: boolean };
  houses: FarmHouse[];
  latest_readings: FarmDevice[];
  /** The open ones, the most urgent first. */
  alarms: FarmAlert[];
}

export interface FarmState {
  /** Null before the first answer, and while the token is refused. */
  summary: FarmSummary | null;
  /** Unless it is `live`, every status in the summary is `stale`. */
  link: 'connecting' | 'live' | 'lost' | 'refused';
  /** Why it is not live, such as `network`, `invalid_token`, `origin_not_allowed` or `disk_full`. */
  error: string | null;
}

export interface FarmClientOptions {
  /** Such as `https://farm.example.com`. */
  server: string;
  token: FarmTokenSource;
}

export interface FarmClient {
  /** The same object until something changes. It has a summary only while someone subscribes. */
  getState(): FarmState;
  /** Calls the listener with any state known already and each new one, until the result is called. */
  subscribe(listener: (state: FarmState) => void): () => void;
  /** Any other read under `/api`. Rejects with an error that has `status` and `code`. */
  get<Answer>(
    path: string,
    query?: Record<string, string | number | boolean | undefined>,
  ): Promise<Answer>;
}
