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
