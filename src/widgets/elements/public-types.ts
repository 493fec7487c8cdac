// Published as it stands in the package's declarations, so it imports nothing.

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

/** Why a widget cannot show current data. */
export type FarmProblem =
  | { code: 'no_provider' | 'several_providers' }
  | { code: 'no_token' | 'token_refused' | 'origin_not_allowed' }
  /** With `serverProblem`, such as `disk_full`, the server answers but cannot store or judge. */
  | { code: 'connection_lost'; serverProblem?: string }
  | { code: 'load_failed' }
  | { code: 'device_not_found'; deviceId: string }
  | { code: 'house_not_found'; houseId: string }
  | { code: 'missing_attribute'; attribute: string }
  | { code: 'bad_attribute'; attribute: string; value: string; allowed: readonly string[] };

/** Each event's `detail`. */
export interface FarmEventDetails {
  'farm-device-select': { deviceId: string; houseId?: string };
  'farm-alert-select': { alert: FarmAlert };
  'farm-token-refused': { code: string };
  'farm-error': FarmProblem;
}

export type FarmEventName = keyof FarmEventDetails;

export type FarmEventMap = { [Name in FarmEventName]: CustomEvent<FarmEventDetails[Name]> };

declare global {
  interface GlobalEventHandlersEventMap extends FarmEventMap {}
}
