import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { AlarmStep, ResolvedReason } from '../../domain/alarms/kinds';
import type {
  ChannelName,
  HoldReason,
  NoticeEvent,
  SendProblem,
  SkipReason,
} from '../../domain/notify/codes';

export const EVENT_WORDS: Record<AlarmStep | NoticeEvent, MessageDescriptor> = {
  raised: msg`Raised`,
  acknowledged: msg`Acknowledged`,
  noted: msg`Note added`,
  worsened: msg`Got worse`,
  still_open: msg`Still open after 45 minutes`,
  resolved: msg`Ended`,
  escalated: msg`Passed on`,
  reminder: msg`Reminder`,
  critical_offline: msg`Offline for a long time`,
};

export const CHANNEL_WORDS: Record<ChannelName, MessageDescriptor> = {
  push: msg`Push`,
  email: msg`Email`,
  webhook: msg`Webhook`,
};

export const STATUS_WORDS = {
  sending: msg`Sending`,
  retrying: msg`Trying again`,
  delivered: msg`Delivered`,
  failed: msg`Not delivered`,
  held: msg`Waiting`,
  skipped: msg`Not sent`,
};

const REASONS: Record<ResolvedReason | HoldReason | SkipReason | SendProblem, MessageDescriptor> = {
  back_inside: msg`The value came back inside its limits.`,
  stayed_inside: msg`The value stayed inside its limits for 30 minutes.`,
  limits_changed: msg`The limits were changed.`,
  not_fitted: msg`The sensor was marked as not fitted.`,
  device_removed: msg`The device was removed.`,
  reconnected: msg`It is sending readings again.`,
  sensor_recovered: msg`The sensor works again.`,
  server_returned: msg`The server is running again.`,
  test_sent: msg`It was only a test.`,
  house_quiet: msg`The house was marked as empty or paused.`,
  stopped_rising: msg`The temperature stopped rising.`,
  quiet_hours: msg`It is their quiet hours.`,
  offline_threshold: msg`They chose to hear only of longer silences.`,
  grouping: msg`Other devices may be going offline too.`,
  switched_off: msg`They have turned these alerts off.`,
  unreachable: msg`They have no push or e-mail set up.`,
  answered: msg`Someone had already answered.`,
  ended: msg`The alarm was already over.`,
  refused: msg`The receiver refused it.`,
  redirected: msg`The address redirects elsewhere. Use the final address.`,
  no_answer: msg`The receiver did not answer in time.`,
  no_connection: msg`No connection could be made.`,
  private_address: msg`The address is on a private network.`,
  gone: msg`The address no longer exists.`,
  removed: msg`The address was removed.`,
};

/** Why an alarm ended, or why a message waits, was not sent or did not arrive. */
export function reasonText(i18n: I18n, reason: keyof typeof REASONS | null): string {
  return reason ? i18n._(REASONS[reason]) : '';
}
