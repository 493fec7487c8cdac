import { serialKey } from './serials';

/** The forms in which a message may come. */
export const SENDER_FORMATS = [
  'json',
  'tasmota',
  'esphome',
  'shelly',
  'zigbee2mqtt',
  'rtl-433',
  'thingsboard',
  'senml',
  'things-stack',
  'chirpstack',
] as const;

export type SenderFormat = (typeof SENDER_FORMATS)[number];

/** A sender's ordinary talk. It is no error, and no sign that the sensors work. */
const HARMLESS_CODES = ['no_reading', 'unknown_numbers', 'not_decoded', 'retained'] as const;

/** Why a message, or one reading in it, was not taken. */
export const PROBLEM_CODES = [
  ...HARMLESS_CODES,
  'malformed_json',
  'too_large',
  'too_deep',
  'too_many_readings',
  'too_many_names',
  'too_many_sensors',
  'bad_sensor',
  'empty',
  'not_an_object',
  'no_metric',
  'not_a_number',
  'unknown_unit',
  'unknown_extension',
  'bad_time',
  'needs_time',
  'time_too_old',
  'time_ahead',
  'other_eui',
] as const;

export type ProblemCode = (typeof PROBLEM_CODES)[number];

export interface Problem {
  code: ProblemCode;
  /** The field, unit or EUI at fault, or the parser's words. */
  detail?: string;
}

export function isHarmless({ code }: Problem): boolean {
  return HARMLESS_CODES.some((harmless) => harmless === code);
}

/** A LoRaWAN device's EUI as 16 capital hex digits, however its label parts them. */
export function readEui(text: string): string | null {
  const digits = serialKey(text).replace(/[\s:-]/g, '');
  return /^[0-9A-F]{16}$/.test(digits) ? digits : null;
}

const MAX_LEVELS = 32;

/** An MQTT topic, in which `+` may stand for one level and a last `#` for all the rest. */
export function isTopicFilter(text: string): boolean {
  const levels = text.split('/');
  const isLevel = (level: string, place: number): boolean =>
    level === '#' ? place === levels.length - 1 : level === '+' || !/[+#\p{Cc}]/u.test(level);
  return /^[^$]/.test(text) && levels.length <= MAX_LEVELS && levels.every(isLevel);
}

/** Whether some topic would match both. A plain topic is a filter that matches only itself. */
export function filtersOverlap(a: string, b: string): boolean {
  const [left, right] = [a.split('/'), b.split('/')];
  for (let place = 0; place < Math.max(left.length, right.length); place += 1) {
    const pair = [left[place], right[place]];
    if (pair.includes('#')) return true;
    if (pair.includes(undefined) || (pair[0] !== pair[1] && !pair.includes('+'))) return false;
  }
  return true;
}
