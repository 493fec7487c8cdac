/** The codes in which a farm's log says who changed what. */
import { ALL_LIMIT_NAMES } from '../metrics/limits';

export const CHANGE_ACTIONS = [
  'limits_changed',
  'connection_changed',
  'mode_changed',
  'flock_placed',
  'flock_changed',
  'flock_ended',
  'flock_deleted',
  'farm_changed',
  'device_removed',
  'device_moved',
  'device_replaced',
  'sensor_changed',
  'house_removed',
  'import_undone',
  'key_made',
  'lorawan_key_made',
  'invited',
  'invitation_cancelled',
  'member_joined',
  'member_changed',
  'member_removed',
  'member_left',
  'member_expired',
  'organisation_joined',
  'organisation_left',
  'organisation_access_changed',
  'support_granted',
  'support_used',
  'support_ended',
  'support_expired',
  'escalation_changed',
  'token_made',
  'token_revoked',
  'display_changed',
  'webhook_added',
  'webhook_changed',
  'webhook_removed',
  'group_linked',
  'group_removed',
] as const;

export const CHANGE_FIELDS = [
  ...ALL_LIMIT_NAMES,
  'offlineAfterSeconds',
  'alarmDelaySeconds',
  'frostBelow',
  'notFitted',
  'copied_from',
  'eui',
  'house',
  'serial',
  'label',
  'use',
  'offset',
  'temperatureOffset',
  'humidityOffset',
  'co2Offset',
  'ammoniaOffset',
  'mode',
  'mode_until',
  'preset',
  'placed_on',
  'ended_at',
  'house_days',
  'curve',
  'below',
  'above',
  'riseDegrees',
  'riseMinutes',
  'hotWeatherOffset',
  'hotWeatherCeiling',
  'name',
  'timezone',
  'organisation',
  'with_access',
  'role',
  'ends_on',
  'people',
  'minutes',
  'kind',
  'devices',
  'origins',
  'expires_at',
  'slides',
  'seconds',
  'language',
  'theme',
  'text_size',
  'sound',
  'dimming',
  'reminderInterval',
  'criticalThreshold',
] as const;

export type ChangeAction = (typeof CHANGE_ACTIONS)[number];
export type ChangeField = (typeof CHANGE_FIELDS)[number];
export type ChangeValue = string | number | boolean | null | string[];

/** The state of a thing. Only the fields named above are ever logged, so no secret can be. */
export type Snapshot = Partial<Record<ChangeField, ChangeValue>>;

/** A new thing has no `from`, and one that is gone has no `to`. */
export interface FieldChange {
  field: ChangeField;
  from?: ChangeValue;
  to?: ChangeValue;
}

export function differences(before: Snapshot = {}, after: Snapshot = {}): FieldChange[] {
  return CHANGE_FIELDS.map((field) => ({ field, from: before[field], to: after[field] })).filter(
    ({ from, to }) => JSON.stringify(from) !== JSON.stringify(to),
  );
}
