import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { ChangeAction, ChangeField } from '../../domain/team/changes';
import { LIMIT_LABELS } from '../devices/settings/limit-labels';

export const ACTION_LABELS: Record<ChangeAction, MessageDescriptor> = {
  limits_changed: msg`Limits changed`,
  mode_changed: msg`House mode changed`,
  flock_placed: msg`Flock placed`,
  flock_changed: msg`Flock changed`,
  flock_ended: msg`Flock ended`,
  flock_deleted: msg`Flock deleted`,
  farm_changed: msg`Farm settings changed`,
  device_removed: msg`Device deleted`,
  key_made: msg`New device key`,
  lorawan_key_made: msg`New LoRaWAN key`,
  invited: msg`Invitation made`,
  invitation_cancelled: msg`Invitation cancelled`,
  member_joined: msg`Joined the team`,
  member_changed: msg`Access changed`,
  member_removed: msg`Removed from the team`,
  member_left: msg`Left the team`,
  member_expired: msg`Last day passed`,
  escalation_changed: msg`Escalation changed`,
  token_made: msg`Token made`,
  token_revoked: msg`Token revoked`,
  display_changed: msg`Display changed`,
  webhook_added: msg`Webhook added`,
  webhook_removed: msg`Webhook removed`,
};

export const FIELD_LABELS: Record<ChangeField, MessageDescriptor> = {
  ...LIMIT_LABELS,
  offlineAfterSeconds: msg`Offline window`,
  alarmDelaySeconds: msg`Alarm delay`,
  notFitted: msg`Not Fitted`,
  copied_from: msg`Copied from`,
  mode: msg`Mode`,
  paused_until: msg`Paused until`,
  preset: msg`Preset`,
  placed_on: msg`Placed on`,
  ended_at: msg`End time`,
  curve: msg`Target by day`,
  below: msg`Allowed below target`,
  above: msg`Allowed above target`,
  riseDegrees: msg`Fast rise`,
  riseMinutes: msg`Fast rise within`,
  name: msg`Name`,
  timezone: msg`Time zone`,
  role: msg`Role`,
  ends_on: msg`Last day`,
  people: msg`Order`,
  minutes: msg`Minutes between steps`,
  kind: msg`Kind`,
  devices: msg`Houses`,
  origins: msg`Allowed websites`,
  expires_at: msg`Expires`,
  slides: msg`Slides, in order`,
  seconds: msg`Seconds a slide`,
  language: msg`Language`,
  theme: msg`Theme`,
  text_size: msg`Text size`,
  sound: msg`Sound for critical alarms`,
  dimming: msg`Dim at night`,
};

/** What it means that a field has no value, where that is not simply none. */
export const BLANK_LABELS: Partial<Record<ChangeField, MessageDescriptor>> = {
  offlineAfterSeconds: msg`Automatic`,
  ends_on: msg`No end`,
  devices: msg`All houses`,
  origins: msg`Any website`,
  expires_at: msg`When revoked`,
};
