import { HOUR_MS, isTimeZone, MINUTE_MS } from '../../domain/time/durations';

/** A fixed offset from UTC in milliseconds, or a name such as `Africa/Cairo`. */
export type Zone = number | string;

/** Only those with one meaning: CST, IST, BST and AST each have several. */
const HOURS_AHEAD: Partial<Record<string, number>> = {
  ...{ z: 0, utc: 0, gmt: 0, wet: 0, cet: 1, cest: 2, mez: 1, mesz: 2, eet: 2, eest: 3 },
  ...{ wat: 1, sast: 2, eat: 3, msk: 3, pkt: 5, wib: 7, jst: 9, aest: 10, aedt: 11, brt: -3 },
  ...{ est: -5, edt: -4, mst: -7, mdt: -6, pdt: -7 },
};

const OFFSET = /^(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?([0-5]\d))?$/;
const OFFSET_IN_TEXT = /(?:utc|gmt) ?[+-] ?\d\d?(?::?\d\d)?|[+-]\d\d:\d\d/;
const ZONE_NAME = /[A-Z][a-z]+(?:\/[A-Z][\w-]+){1,2}/g;
const MAX_OFFSET_HOURS = 14;

/** The offset that a lower-case `z`, `+0200`, `gmt-4` or `cet` stands for. */
export function readOffset(text: string): number | undefined {
  const [, sign, hours, minutes = 0] = OFFSET.exec(text) ?? [];
  if (sign === undefined) {
    const ahead = HOURS_AHEAD[text];
    return typeof ahead === 'number' ? ahead * HOUR_MS : undefined;
  }
  if (Number(hours) > MAX_OFFSET_HOURS) return undefined;
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
}

/** The offset that a person gives as `-03:00` or `UTC+2`, for a clock that never changes. */
export function fixedOffset(text: string): number | undefined {
  return /[+-]/.test(text) ? readOffset(text.toLowerCase()) : undefined;
}

/** The zone that a header names, as in `Date Time, GMT-04:00` or `Timezone : Europe/Berlin`. */
export function findZone(text: string): Zone | undefined {
  const named = text.match(ZONE_NAME)?.find(isTimeZone);
  if (named) return named;
  const plain = text.toLowerCase().replace(/[−–]/g, '-');
  const offset = OFFSET_IN_TEXT.exec(plain)?.[0];
  if (offset) return readOffset(offset);
  // `GMT 04:00` has lost its sign, and is surely not UTC.
  if (/(utc|gmt)\W{0,3}\d/.test(plain)) return undefined;
  const words = plain.split(/[^a-z]+/).filter((word) => word.length > 1);
  const offsets = new Set(words.map(readOffset).filter((found) => found !== undefined));
  return offsets.size === 1 ? [...offsets][0] : undefined;
}
