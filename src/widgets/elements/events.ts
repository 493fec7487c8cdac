import type { Alert } from '../../domain/api/alerts';
import type { Problem } from './problem';

/** Each event's `detail`. */
export interface FarmEventDetails {
  'farm-device-select': { deviceId: string };
  'farm-alert-select': { alert: Alert };
  'farm-token-refused': { code: string };
  'farm-error': Problem;
}

export type FarmEventName = keyof FarmEventDetails;

type FarmEventMap = { [Name in FarmEventName]: CustomEvent<FarmEventDetails[Name]> };

declare global {
  interface GlobalEventHandlersEventMap extends FarmEventMap {}
}

/** Unlike r2wc's own events, these bubble, and out of any shadow root. */
export function emit<Name extends FarmEventName>(
  element: Element,
  name: Name,
  detail: FarmEventDetails[Name],
): void {
  element.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
}
