import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { Problem, ProblemCode } from '../../../../domain/devices/senders';
import { isolateName } from '../../../../i18n/isolate';

const TEXTS: Record<ProblemCode, (detail: string) => MessageDescriptor> = {
  no_reading: () => msg`It holds no reading.`,
  not_decoded: () => msg`The network did not decode it. Give the sensor a payload formatter there.`,
  retained: () => msg`The broker kept it from earlier, so its age is unknown.`,
  malformed_json: () => msg`It is not valid JSON.`,
  too_large: () => msg`That is too much to send at once.`,
  too_deep: () => msg`It is nested too deeply.`,
  too_many_readings: () => msg`Too many readings at once. Send them in smaller parts.`,
  too_many_names: () => msg`It has too many different fields.`,
  empty: () => msg`It is empty.`,
  not_an_object: () => msg`A reading must be a JSON object.`,
  no_metric: () => msg`No field is named for temperature, humidity, CO2 or ammonia.`,
  not_a_number: (field) => msg`${field} is not a number.`,
  unknown_unit: (unit) => msg`The unit ${unit} is not known.`,
  unknown_extension: (field) => msg`The SenML field ${field} is not supported.`,
  bad_time: (field) => msg`${field} cannot be read as a time.`,
  needs_time: () => msg`It may be old, and carries no time of its own.`,
  time_too_old: () => msg`It is dated before 2000. Set the device's clock.`,
  time_ahead: () => msg`It is dated in the future. Check the device's clock.`,
  other_eui: (eui) => msg`It comes from another sensor, ${eui}.`,
};

export function problemText(i18n: I18n, { code, detail = '' }: Problem): string {
  return i18n._(TEXTS[code](isolateName(i18n, detail)));
}
