/** What is said, in the listener's language, whatever the channel. */

import type { I18n } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { isLimitAlarm, LIMIT_ALARMS } from '../../domain/alarms/kinds';
import type { Alert } from '../../domain/api/alerts';
import type { Farm } from '../../domain/api/farm';
import type { DeliverySettings } from '../../domain/api/notifications';
import type { NoticeEvent } from '../../domain/notify/codes';
import { alarmAdvice, alarmDetail, alarmMessage, alarmTitle } from '../../i18n/alarm-text';
import { createFormats, type Formats } from '../../i18n/formats';
import { isolateName } from '../../i18n/isolate';
import { quantityText } from '../../i18n/metric-text';
import { formatValue } from '../../i18n/numbers';
import { serverI18n } from '../../i18n/server-i18n';
import type { FarmListener } from './audience';
import type { PendingNotice } from './pending';

const MOST_NAMES = 6;

export interface Message {
  event: NoticeEvent;
  at: number;
  farm: Farm;
  /** The alarm, or one `connection_lost` that stands for all of `alerts`. */
  alert: Alert;
  alerts: Alert[];
  /** A limit alarm's newest value. */
  value: number | null;
  settings: DeliverySettings;
  i18n: I18n;
  title: string;
  body: string;
  /** The page that shows it. */
  path: string;
}

/** A name may hold line breaks, which would start a new header or pass for our own words. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');
}

function asConnectionLost(first: Alert): Alert {
  const { silent_since } = first.details;
  const about = { device_id: null, device_name: null, details: { silent_since } };
  const alert: Alert = { ...first, ...about, alert_type: 'connection_lost' };
  const message = alarmMessage(serverI18n('en'), alert);
  return { ...alert, message, error_details: JSON.stringify(alert.details) };
}

function headline(i18n: I18n, event: NoticeEvent, alert: Alert): string {
  const title = alarmTitle(i18n, alert);
  const isBack = alert.resolved_reason === 'reconnected';
  const unanswered = i18n._(msg`${title} (nobody has answered)`);
  const headlines = {
    raised: title,
    worsened: i18n._(msg`${title} (getting worse)`),
    still_open: i18n._(msg`${title} (still not resolved)`),
    reminder: unanswered,
    escalated: unanswered,
    critical_offline: i18n._(msg`${title} (for a long time)`),
    acknowledged: i18n._(msg`${title} (acknowledged)`),
    resolved: isBack ? i18n._(msg`Back online`) : i18n._(msg`${title} (ended)`),
  };
  return headlines[event];
}

function devicesText(i18n: I18n, alerts: readonly Alert[]): string {
  const count = alerts.length;
  const devices = i18n._(msg({ message: plural(count, { one: '# device', other: '# devices' }) }));
  const names = alerts
    .slice(0, MOST_NAMES)
    .map((each) => isolateName(i18n, each.device_name ?? ''));
  if (count > MOST_NAMES) names.push('…');
  return `${devices}: ${names.join(i18n.locale === 'ar' ? '، ' : ', ')}${count > MOST_NAMES ? '' : '.'}`;
}

/** A repeat that gave only the value that raised the alarm would hide how far things have gone. */
function latestText(i18n: I18n, formats: Formats, { event, alert, latest }: PendingNotice): string {
  const kind = alert.alert_type;
  if (event === 'raised' || !latest || latest.value === null || !isLimitAlarm(kind)) return '';
  const { metric } = LIMIT_ALARMS[kind];
  const value = quantityText(i18n, metric, formatValue(metric, latest.value));
  const time = formats.time(latest.at);
  return i18n._(msg`Latest reading: ${value} at ${time}.`);
}

function closingText(i18n: I18n, formats: Formats, event: NoticeEvent, alert: Alert): string {
  if (event === 'acknowledged') {
    if (!alert.acknowledged_by) return '';
    const name = isolateName(i18n, alert.acknowledged_by);
    return `${i18n._(msg`Acknowledged by ${name}.`)} ${alert.acknowledged_note ?? ''}`;
  }
  const isInstant =
    alert.resolved_reason === 'server_returned' || alert.alert_type === 'test_alarm';
  if (alert.resolved_at === null || isInstant) return alarmAdvice(i18n, alert);
  const time = formats.time(Date.parse(alert.resolved_at));
  return i18n._(msg`The alarm ended at ${time}.`);
}

export function composeMessage(
  notices: readonly [PendingNotice, ...PendingNotice[]],
  { settings, hasOtherFarms }: FarmListener,
  farm: Farm,
  at: number,
): Message {
  const [first] = notices;
  const { event } = first;
  const i18n = serverI18n(settings.language);
  const formats = createFormats(settings.language, farm.timezone);
  const alerts = notices.map((notice) => notice.alert);
  const isGroup = alerts.length > 1;
  const alert = isGroup ? asConnectionLost(first.alert) : first.alert;

  const where = isolateName(i18n, alert.device_name ?? farm.name);
  const page = alert.device_id === null ? '/' : `/devices/${encodeURIComponent(alert.device_id)}`;
  const sentences = [
    isGroup ? devicesText(i18n, alerts) : '',
    latestText(i18n, formats, first),
    event === 'resolved' ? '' : alarmDetail(i18n, alert, at),
    closingText(i18n, formats, event, alert),
  ];
  return {
    event,
    at,
    farm,
    alert,
    alerts,
    value: first.latest?.value ?? null,
    settings,
    i18n,
    title: oneLine(`${where}: ${headline(i18n, event, alert)}`),
    body: oneLine(sentences.filter(Boolean).join(' ')).trim(),
    path: hasOtherFarms ? `${page}?farm=${farm.id}` : page,
  };
}
