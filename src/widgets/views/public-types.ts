// Published in the package's declarations, after the client's types.
import type { FarmAlert, FarmState } from '../../store/client-types';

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
  'farm-device-select': { deviceId: string; houseId: string };
  'farm-alert-select': { alert: FarmAlert };
  'farm-summary': FarmState;
  'farm-token-refused': { code: string };
  'farm-error': FarmProblem;
}

export type FarmEventName = keyof FarmEventDetails;

export type FarmEventMap = { [Name in FarmEventName]: CustomEvent<FarmEventDetails[Name]> };

declare global {
  interface GlobalEventHandlersEventMap extends FarmEventMap {}
}
