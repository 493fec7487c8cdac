import type { FarmEventDetails, FarmEventName } from '../views/public-types';

/** Unlike r2wc's own events, these bubble, and out of any shadow root. */
export function emit<Name extends FarmEventName>(
  element: Element,
  name: Name,
  detail: FarmEventDetails[Name],
): void {
  element.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
}
