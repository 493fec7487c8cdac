import type { ErrorCode } from '../../../../domain/codes/errors';
import type { Problem, ProblemCode } from '../../../../domain/devices/senders';
import { ALL_METRICS } from '../../../../domain/metrics/metrics';
import { MAX_SENSOR_KEY, MAX_SENSORS } from '../../../../domain/metrics/sensors';
import { HttpError } from '../../../platform/http/http-error';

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

const MAX_DETAIL = 120;

const MESSAGES: Record<ProblemCode, (detail?: string) => string> = {
  no_reading: () => 'The message holds no reading.',
  unknown_numbers: (keys) => `No metric is known for these numbers: ${keys}.`,
  not_decoded: () => 'The uplink is not decoded: give its device a payload formatter.',
  retained: () => 'The broker kept this message from earlier.',
  malformed_json: (cause) => `The body is not valid JSON: ${cause}`,
  too_large: () => `The body is larger than the limit of ${MAX_BYTES} bytes.`,
  too_deep: () => `The body is nested more than ${MAX_NESTING} deep.`,
  too_many_readings: (limit) => `Send at most ${limit}.`,
  too_many_names: () => `The body has more than ${MAX_NAMES} different field names.`,
  too_many_sensors: (keys) => `A device may have ${MAX_SENSORS} sensors. Not taken: ${keys}.`,
  bad_sensor: (key) =>
    `Not taken: ${key}. Each of sensors needs its own key of 1 to ${MAX_SENSOR_KEY} characters, and an object with a metric.`,
  empty: () => 'The body or its list is empty.',
  not_an_object: () => 'A reading must be a JSON object.',
  no_metric: () => `A reading needs one of ${ALL_METRICS.join(', ')}.`,
  not_a_number: (field) => `${field} must be a number, or null for a failed sensor.`,
  unknown_unit: (unit) => `The unit ${unit} is not known for this metric.`,
  unknown_extension: (field) => `The SenML field ${field} must be understood, and is not.`,
  bad_time: (field) => `${field} must be ISO 8601, or epoch seconds or milliseconds.`,
  needs_time: () => 'A reading that may be old needs a timestamp.',
  time_too_old: () => 'timestamp is before the year 2000.',
  time_ahead: () => "timestamp is over a minute ahead of the server's clock.",
  other_eui: (eui) => `The uplink is from another device, ${eui}.`,
};

const ERROR_CODES: Partial<Record<ProblemCode, ErrorCode>> = {
  malformed_json: 'malformed_json',
  too_large: 'too_large',
  too_many_readings: 'too_many_readings',
  too_deep: 'invalid_input',
  too_many_names: 'invalid_input',
};

/** Thrown by a decoder. It is no `Error`, since 5,000 stack traces would cost more than the rest. */
export class Unusable {
  readonly problem: Problem;

  /** `scope` says whether it spoils one reading or the whole message. */
  constructor(
    code: ProblemCode,
    detail?: string,
    readonly scope: 'reading' | 'message' = 'reading',
  ) {
    this.problem = { code, detail: detail?.slice(0, MAX_DETAIL) };
  }
}

export function problemMessage({ code, detail }: Problem): string {
  return MESSAGES[code](detail);
}

/** The HTTP answer to a message of which nothing was usable. */
export function httpErrorFor(problem: Problem, index?: number): HttpError {
  const code = ERROR_CODES[problem.code];
  if (code) return new HttpError(code, problemMessage(problem));
  const place = index === undefined ? '' : `Reading ${index}: `;
  const message = `Nothing in the body is usable. ${place}${problemMessage(problem)}`;
  return new HttpError('no_usable_reading', message);
}
