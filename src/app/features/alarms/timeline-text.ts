import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { AlarmStep, ResolvedReason } from '../../../domain/codes/alarm-kinds';
import type {
  ChannelName,
  HoldReason,
  NoticeEvent,
  SendProblem,
  SkipReason,
} from '../../../domain/codes/notifications';
import { RESOLVED_TEXTS } from '../../../i18n/alarm-text';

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
  telegram: msg`Telegram`,
  ntfy: msg`ntfy`,
  sms: msg`SMS`,
  whatsapp: msg`WhatsApp`,
  voice: msg`Phone call`,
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
  ...RESOLVED_TEXTS,
  quiet_hours: msg`It is their quiet hours.`,
  offline_threshold: msg`They chose to hear only of longer silences.`,
  grouping: msg`Other devices may be going offline too.`,
  others_offline: msg`Other devices are not back yet.`,
  ladder: msg`It goes in a few minutes, if nobody has answered.`,
  joined: msg`An earlier message told of this outage.`,
  replaced: msg`Newer news took its place.`,
  server_fault: msg`The server could not prepare it.`,
  switched_off: msg`They have turned these alerts off.`,
  unreachable: msg`They have set up no way to be told.`,
  answered: msg`Someone had already answered.`,
  ended: msg`The alarm was already over.`,
  refused: msg`The receiver refused it.`,
  redirected: msg`The address redirects elsewhere. Use the final address.`,
  no_answer: msg`The receiver did not answer in time.`,
  no_connection: msg`No connection could be made.`,
  private_address: msg`The address is on a private network.`,
  gone: msg`The address no longer exists.`,
  removed: msg`The address was removed.`,
  too_fast: msg`The service has had too many messages, and asks for a pause.`,
  bad_credentials: msg`The service no longer accepts the server's token. Tell the administrator.`,
  blocked: msg`The bot was blocked, removed or replaced. Link the chat again.`,
  undelivered: msg`It could not be delivered to this number.`,
  not_picked_up: msg`Nobody picked up.`,
  voicemail: msg`A voicemail answered.`,
  cap_near: msg`Today's last texts and calls are kept for new alarms.`,
  cap_reached: msg`Today's texts and calls are used up.`,
};

/** Why an alarm ended, or why a message waits, was not sent or did not arrive. */
export function reasonText(i18n: I18n, reason: keyof typeof REASONS | null): string {
  return reason ? i18n._(REASONS[reason]) : '';
}
