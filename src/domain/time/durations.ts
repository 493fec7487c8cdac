export const SECOND_MS: number = 1000;
export const MINUTE_MS: number = 60 * SECOND_MS;
export const QUARTER_MS: number = 15 * MINUTE_MS;
export const HOUR_MS: number = 60 * MINUTE_MS;
export const DAY_MS: number = 24 * HOUR_MS;

/** Times are epoch milliseconds inside the program and ISO 8601 in UTC on the wire. */
export function toIso(at: number): string;
export function toIso(at: number | null): string | null;
export function toIso(at: number | null): string | null {
  return at === null ? null : new Date(at).toISOString();
}

/** `Intl` guesses at these, and takes BST for Bangladesh. Those left out are real zones' names. */
const ZONE_ABBREVIATION = /^(?!GMT|UCT|[CEMW]ET|[EHM]ST)[A-Z]{2}T$/i;

export function isTimeZone(name: string): boolean {
  if (ZONE_ABBREVIATION.test(name)) return false;
  try {
    new Intl.DateTimeFormat('en', { timeZone: name });
    return true;
  } catch {
    return false;
  }
}
