/** Room for the most readings that a message may hold, laid out generously. */
export const MAX_BYTES: number = 2 * 1024 * 1024;
/** Of a longer topic only the end is read. */
export const MAX_TOPIC = 1024;
export const MAX_NESTING = 32;
/** Different field names in one message. Each costs a look-up. */
export const MAX_NAMES = 1000;
/** One device's messages that wait for their commit on this server. */
export const MAX_WAITING = 10_000;

/** Calls of all devices that one route may have in hand. */
export const MAX_CALLS = 10_000;
