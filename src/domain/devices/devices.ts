import { MINUTE_MS } from '../time/durations';

export const MAX_DEVICE_ID_LENGTH = 100;

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Words that stand where a device id would in a route, and the two that a URL resolves away. */
const ROUTE_WORDS = ['self', 'health', 'check-serial', 'latest', 'series', 'export.csv', '.', '..'];

export function isUuid(text: string): boolean {
  return UUID.test(text);
}

/** A device's own id serves in a path as its UUID does, so it must not be mistaken for one. */
export function isUsableDeviceId(text: string): boolean {
  return (
    text.length > 0 &&
    text.length <= MAX_DEVICE_ID_LENGTH &&
    !/[/\p{Cc}\p{Cs}]/u.test(text) &&
    !isUuid(text) &&
    !ROUTE_WORDS.includes(text)
  );
}

/** A restart that arrives long after it was asked for would surprise whoever is in the house. */
export const COMMAND_LIFE_MS: number = 10 * MINUTE_MS;

export const COMMAND_STATES = ['queued', 'delivered', 'expired'] as const;

type CommandState = (typeof COMMAND_STATES)[number];

export function commandState(isDelivered: boolean, expiresAt: number, now: number): CommandState {
  if (isDelivered) return 'delivered';
  return now < expiresAt ? 'queued' : 'expired';
}

/** The maker of a catalogue entry that names none. */
export const DEFAULT_MANUFACTURER = 'Farm Climate';
