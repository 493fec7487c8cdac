import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { BellNotice } from '../../../domain/api/notifications';
import { alarmDetail, alarmPlace, alarmTitle } from '../../../i18n/alarm-text';
import { isolateName } from '../../../i18n/isolate';
import type { ApiError } from '../../../store/http/api-error';
import { errorText } from '../../base/error-text';

const OUTAGE_TITLES: Partial<Record<BellNotice['event'], MessageDescriptor>> = {
  raised: msg`Device Disconnected`,
  still_offline: msg`Device Still Offline`,
  critical_offline: msg`Device Critical Offline`,
  resolved: msg`Device Reconnected`,
};

export function noticeTitle(i18n: I18n, { event, alert }: BellNotice): string {
  const ofOutage = alert.alert_type === 'device_offline' && OUTAGE_TITLES[event];
  if (ofOutage) return i18n._(ofOutage);
  const title = alarmTitle(i18n, alert);
  if (event === 'worsened') return i18n._(msg`${title} (getting worse)`);
  if (event === 'still_open') return i18n._(msg`${title} (still not resolved)`);
  return event === 'reminder' ? i18n._(msg`${title} (nobody has answered)`) : title;
}

/** Where and what. */
export function noticeHeadline(i18n: I18n, notice: BellNotice): string {
  const name = alarmPlace(i18n, notice.alert);
  const title = noticeTitle(i18n, notice);
  return name ? `${isolateName(i18n, name)}: ${title}` : title;
}

export function noticeDetail(i18n: I18n, { event, alert, at }: BellNotice): string {
  if (event === 'resolved') return i18n._(msg`It is sending readings again.`);
  // The alarm holds the value that raised it, which would understate a repeat.
  return event === 'raised' || alert.value === null ? alarmDetail(i18n, alert, Date.parse(at)) : '';
}

export function unsavedText(i18n: I18n, error: ApiError): string {
  const cause = errorText(i18n, error);
  return i18n._(msg`The change was not saved. ${cause}`);
}
