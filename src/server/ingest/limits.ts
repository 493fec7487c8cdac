/** Room for the most readings that a message may hold, laid out generously. */
export const MOST_BYTES: number = 2 * 1024 * 1024;
/** Of a longer topic only the end is read. */
export const LONGEST_TOPIC = 1024;
export const DEEPEST_NESTING = 32;
/** Different field names in one message. Each costs a look-up. */
export const MOST_NAMES = 1000;
/** One device's messages that wait for their commit on this server. */
export const MOST_WAITING = 10_000;

/** Calls of all devices that one route may have in hand. */
export const MOST_CALLS = 10_000;
