import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { ErrorCode } from '../../domain/codes/errors';
import { isolateName } from '../../i18n/isolate';
import { type CodedError, READ_ERRORS, readErrorText } from '../../i18n/problem-text';

const TEXTS: Record<ErrorCode | 'network' | 'no_token', MessageDescriptor> = {
  ...READ_ERRORS,
  malformed_json: msg`The server could not read the request.`,
  no_usable_reading: msg`None of the readings could be used.`,
  invalid_device_id: msg`This device ID cannot be used. Choose another.`,
  invalid_serial: msg`Invalid or unregistered device serial`,
  invalid_pairing_code: msg`No screen shows this code. It may be mistyped, used or expired.`,
  limit_out_of_range: msg`A limit is outside what the sensor can measure.`,
  limits_out_of_order: msg`The low or warning limit must be below the high limit.`,
  unauthenticated: msg`Please log in to continue.`,
  invalid_credentials: msg`Wrong username or password.`,
  pending_approval: msg`Your account is pending approval. Please contact the administrator.`,
  account_disabled: msg`Your account is disabled. Please contact the administrator.`,
  admin_only: msg`Only an administrator can do this.`,
  role_too_low: msg`Your role in this farm does not allow this. Ask a manager.`,
  read_only_token: msg`This access is for viewing only.`,
  farm_not_found: msg`Farm not found.`,
  house_in_use: msg`Move or delete this house's devices first.`,
  user_not_found: msg`User not found.`,
  username_taken: msg`This username is already taken.`,
  email_taken: msg`This e-mail address is already registered.`,
  device_id_taken: msg`Another device of this farm has this ID.`,
  serial_in_use: msg`Serial already in use`,
  serial_not_in_use: msg`No farm has added a device with this serial.`,
  own_sensors_closed: msg`Only an administrator can do this.`,
  eui_taken: msg`Another device of this farm has this EUI.`,
  topic_taken: msg`This topic overlaps one that is already bound.`,
  invalid_command_topic: msg`No known device takes commands on a topic like this.`,
  serial_exists: msg`This serial is already in the catalogue.`,
  common_password: msg`This password is too easy to guess. Choose another.`,
  wrong_password: msg`The current password is wrong.`,
  invalid_reset_link: msg`This link has expired or was already used. Ask the administrator for a new one.`,
  invalid_invitation: msg`This invitation has expired or was already used. Ask the farm's manager for a new one.`,
  end_date_past: msg`The last day must be today or later.`,
  cannot_answer_alarms: msg`Someone on the list has left the farm, or is now a viewer.`,
  already_member: msg`You are already a member of this farm.`,
  owner_stays: msg`The owner's place in the farm cannot be changed.`,
  own_membership: msg`Another manager must change your role or last day.`,
  own_organisation: msg`Only one of the farm's own managers can give this to an organisation's people.`,
  not_approved: msg`Approve or reject this user first.`,
  last_admin: msg`This is the last administrator. Make someone else an administrator first.`,
  last_manager: msg`This is the organisation's last manager. Make someone else a manager first.`,
  already_in_organisation: msg`You have already joined this organisation.`,
  wall_token: msg`This access is for viewing only.`,
  already_approved: msg`This user is already approved.`,
  private_address: msg`That address is on a private network, which this server does not allow.`,
  push_not_enabled: msg`Push notifications are not enabled`,
  push_failed: msg`The push service did not take the message.`,
  too_many_webhooks: msg`This farm has as many webhooks as it can. Remove one first.`,
  too_many_contacts: msg`There is no room for another. Remove one first.`,
  invalid_phone: msg`Write the number with its country code, starting with +.`,
  invalid_topic: msg`The address must end in the topic's name: letters, digits, - and _.`,
  wrong_code: msg`This code is wrong, or has expired.`,
  code_not_sent: msg`The code could not be sent to this number. Check it, or ask the administrator.`,
  cap_reached: msg`Today's texts and calls are used up.`,
  channel_not_set_up: msg`The administrator has not set this up.`,
  channel_not_allowed: msg`The administrator has not allowed texts and calls for this farm.`,
  service_refused: msg`The service does not accept this token. Copy it again, whole.`,
  service_unreachable: msg`The server cannot reach the service. Check that it has the internet.`,
  too_large: msg`That is too much to send at once.`,
  too_many_readings: msg`Too many readings at once. Send them in smaller parts.`,
  unsupported_media_type: msg`The server does not accept this format.`,
};

/** `invalid_input` has many causes, which only its English message tells apart. */
const INPUT_CAUSES: [RegExp, MessageDescriptor][] = [
  [/must not be empty/, msg`A field that is needed is empty, or has only spaces.`],
  [/must be printable/, msg`A text has a character that cannot be stored. Type it again.`],
  [/Too big: expected string/, msg`A text is too long.`],
  [/^email:/, msg`The e-mail address is not valid.`],
  [/cannot end before/, msg`The first day is after the last day.`],
  [/must not be after today/, msg`The date cannot be later than today.`],
  [/days ahead|days old/, msg`The first day is too far from today. Check the year.`],
  [/has not arrived yet/, msg`This flock has not arrived yet. Delete it instead.`],
];

/** A cause that has no translation is still named, in English. */
function inputErrorText(i18n: I18n, message: string): string {
  const known = INPUT_CAUSES.find(([pattern]) => pattern.test(message));
  if (known) return i18n._(known[1]);
  return `${i18n._(TEXTS.invalid_input)} (${isolateName(i18n, message)})`;
}

/** The translation of the error's code; else the server's own message; else `fallback`. */
export function errorText(
  i18n: I18n,
  error: CodedError & { field?: string },
  fallback?: string,
): string {
  const { code, field, message = '' } = error;
  const hasCause = field !== undefined || INPUT_CAUSES.some(([pattern]) => pattern.test(message));
  if (code === 'invalid_input' && hasCause) return inputErrorText(i18n, message);
  const known = Object.entries(TEXTS).find(([each]) => each === code);
  return known && !error.serverProblem ? i18n._(known[1]) : readErrorText(i18n, error, fallback);
}
