/** What is said, in the listener's language, whatever the channel. */

import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import type { Alert } from '../../../../domain/api/alerts';
import type { DeliverySettings } from '../../../../domain/api/notifications';
import type { Farm } from '../../../../domain/api/team';
import { isLimitAlarm, type ResolvedReason } from '../../../../domain/codes/alarm-kinds';
import type { NoticeEvent } from '../../../../domain/codes/notifications';
import { LIMIT_ALARMS } from '../../../../domain/metrics/limits';
import { hasEnded } from '../../../../domain/notifications/decide';
import { silentSince } from '../../../../domain/notifications/first-notice';
import {
  hasWrongClock,
  type NamedDevice,
  type Pulse,
} from '../../../../domain/notifications/outages';
import type { QueuedNotice } from '../../../../domain/notifications/review';
import { DAY_MS } from '../../../../domain/time/durations';
import {
  alarmAdvice,
  alarmDetail,
  alarmMessage,
  alarmPlace,
  alarmTitle,
  RESOLVED_TEXTS,
} from '../../../../i18n/alarm-text';
import { createFormats, type Formats } from '../../../../i18n/formats';
import { isolateName } from '../../../../i18n/isolate';
import { quantityText } from '../../../../i18n/metric-text';
import { formatValue } from '../../../../i18n/numbers';
import { serverI18n } from '../../../../i18n/server-i18n';
import type { FarmListener } from '../notices/audience';
import type { Surroundings } from '../notices/queued';

const MAX_NAMES = 12;

/** The ends that a person brought about, with no change in the house. */
const CALLED_OFF: Partial<Record<ResolvedReason, MessageDescriptor>> = {
  house_quiet: msg`house paused or empty`,
  limits_changed: msg`limit changed`,
  not_fitted: msg`sensor marked as not fitted`,
  device_removed: msg`device removed`,
};

/** All that most channels need of a message. */
export interface Words {
  /** When it was first to be sent. A retry keeps it. */
  at: number;
  farm: Farm;
  settings: DeliverySettings;
  i18n: I18n;
  title: string;
  body: string;
  /** The page that shows it. */
  path: string;
  urgency: 'critical' | 'warning' | 'calm';
  /** It carries the means to acknowledge its alarm. */
  isAnswerable: boolean;
}

export interface Message extends Words {
  event: NoticeEvent;
  /** The alarm, or one `connection_lost` that stands for all of `alerts`. */
  alert: Alert;
  alerts: Alert[];
  outageId: string | undefined;
  overdue: Pulse[];
  /** Its alarm is open and unanswered, or is a test. */
  needsAnswer: boolean;
  /** A limit alarm's newest value. */
  value: number | null;
}

/** A name may hold line breaks, which would start a new header or pass for our own words. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');
}

/** It says only what is true of all its devices. */
function asConnectionLost(first: Alert, devices: readonly NamedDevice[]): Alert {
  const details = { silent_since: first.details.silent_since };
  const isOneHouse = devices.every(({ house_id }) => house_id === first.house_id);
  const about = {
    ...(!isOneHouse && { house_id: null, house_name: null }),
    device_id: null,
    device_name: null,
    sensors: [],
    details,
  };
  const alert: Alert = { ...first, ...about, alert_type: 'connection_lost' };
  const message = alarmMessage(serverI18n('en'), alert);
  return { ...alert, message, error_details: JSON.stringify(alert.details) };
}

/** What the words are about: the event, unless the alarm has since been answered or has ended. */
function toneOf(event: NoticeEvent, alert: Alert): NoticeEvent {
  if (event === 'acknowledged' || event === 'resolved') return event;
  if (hasEnded(alert)) return 'resolved';
  return alert.acknowledged_at ? 'acknowledged' : event;
}

function endedHeadline(i18n: I18n, title: string, { resolved_reason }: Alert): string {
  if (resolved_reason === 'reconnected') return i18n._(msg`Back online`);
  const calledOff = resolved_reason && CALLED_OFF[resolved_reason];
  return calledOff ? `${title} (${i18n._(calledOff)})` : i18n._(msg`${title} (ended)`);
}

function headline(i18n: I18n, tone: NoticeEvent, alert: Alert, hasRecurred: boolean): string {
  const title = alarmTitle(i18n, alert);
  if (hasRecurred) return i18n._(msg`${title} (an earlier alarm)`);
  const unanswered = i18n._(msg`${title} (nobody has answered)`);
  const headlines = {
    raised: title,
    worsened: i18n._(msg`${title} (getting worse)`),
    still_open: i18n._(msg`${title} (still not resolved)`),
    reminder: unanswered,
    escalated: unanswered,
    critical_offline: i18n._(msg`${title} (for a long time)`),
    acknowledged: i18n._(msg`${title} (acknowledged)`),
    resolved: endedHeadline(i18n, title, alert),
  };
  return headlines[tone];
}

function listText(i18n: I18n, names: readonly string[]): string {
  const shown = names.length > MAX_NAMES ? [...names.slice(0, MAX_NAMES), '…'] : names;
  return shown.join(i18n.locale === 'ar' ? '، ' : ', ');
}

/** Each house once, and with its devices' names unless they are all that it has. */
function housesText(i18n: I18n, some: readonly NamedDevice[], all: readonly Pulse[]): string {
  const houses = new Map(some.map(({ house_id, house_name }) => [house_id, house_name]));
  const ids = new Set(some.map(({ device_id }) => device_id));
  const names = [...houses].map(([id, name]) => {
    const house = isolateName(i18n, name ?? '');
    if (all.every(({ house_id, device_id }) => house_id !== id || ids.has(device_id))) return house;
    const devices = some
      .filter(({ house_id }) => house_id === id)
      .map(({ device_name }) => isolateName(i18n, device_name ?? ''));
    return `${house} (${listText(i18n, devices)})`;
  });
  return listText(i18n, names) + (names.length > MAX_NAMES ? '' : '.');
}

function countText(i18n: I18n, count: number): string {
  return `${i18n._(msg({ message: plural(count, { one: '# device', other: '# devices' }) }))}:`;
}

/** Each clock is wrong in its own way. */
function clocksText(i18n: I18n, alerts: readonly Alert[]): string {
  const sentences = alerts.filter(hasWrongClock).map((alert) => {
    const details = { clock_offset_seconds: alert.details.clock_offset_seconds };
    const place = isolateName(i18n, alarmPlace(i18n, alert));
    return `${place}: ${alarmDetail(i18n, { ...alert, details })}`;
  });
  return sentences.slice(0, MAX_NAMES).join(' ');
}

/** A message that gave only the value that raised the alarm would hide how things stand. */
function latestText(
  i18n: I18n,
  formats: Formats,
  tone: NoticeEvent,
  alert: Alert,
  { latest }: Surroundings,
): string {
  const kind = alert.alert_type;
  if (!latest || latest.value === null || !isLimitAlarm(kind)) return '';
  if (tone === 'raised' && latest.value === alert.value) return '';
  const { metric } = LIMIT_ALARMS[kind];
  const value = quantityText(i18n, metric, formatValue(metric, latest.value));
  const time = formats.time(latest.at);
  return i18n._(msg`Latest reading: ${value} at ${time}.`);
}

function answerText(i18n: I18n, { acknowledged_by, acknowledged_note }: Alert): string {
  if (!acknowledged_by) return '';
  const name = isolateName(i18n, acknowledged_by);
  return `${i18n._(msg`Acknowledged by ${name}.`)} ${acknowledged_note ?? ''}`.trim();
}

function endText(i18n: I18n, formats: Formats, alerts: readonly Alert[], now: number): string {
  const reason = alerts[0]?.resolved_reason;
  if (!reason) return '';
  const startedAt = Math.min(...alerts.map(silentSince));
  const format = now - startedAt < DAY_MS / 2 ? formats.time : formats.dateTime;
  const start = format(startedAt);
  const time = format(Math.max(...alerts.map(({ resolved_at }) => Date.parse(resolved_at ?? ''))));
  if (reason === 'reconnected') return i18n._(msg`No data from ${start} to ${time}.`);
  const why = i18n._(RESOLVED_TEXTS[reason]);
  return reason in CALLED_OFF
    ? i18n._(
        msg`It began at ${start}, and the alarm was turned off at ${time}. ${why} The problem may still be there.`,
      )
    : i18n._(msg`It began at ${start}. The alarm ended at ${time}. ${why}`);
}

/** Of alarms that have gone different ways, the words are about those that most need a person. */
function mostPressing(alerts: readonly [Alert, ...Alert[]]): [Alert, ...Alert[]] {
  const open = alerts.filter((alert) => !hasEnded(alert));
  const unanswered = open.filter(({ acknowledged_at }) => acknowledged_at === null);
  const alike = alerts.filter((each) => each.resolved_reason === alerts[0].resolved_reason);
  const [first = alerts[0], ...others] = [unanswered, open].find((some) => some.length) ?? alike;
  return [first, ...others];
}

export function urgencyOf(needsAnswer: boolean, { severity }: Alert): Words['urgency'] {
  return needsAnswer && severity !== 'info' ? severity : 'calm';
}

export function cut(text: string, maxLetters: number): string {
  const letters = [...text];
  return letters.length > maxLetters ? `${letters.slice(0, maxLetters - 1).join('')}…` : text;
}

export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export interface Occasion {
  listener: FarmListener;
  farm: Farm;
  /** When the message was first to be sent. */
  at: number;
  now: number;
}

export function composeMessage(
  notices: readonly [QueuedNotice, ...QueuedNotice[]],
  surroundings: Surroundings,
  { listener: { settings, hasOtherFarms }, farm, at, now }: Occasion,
): Message {
  const i18n = serverI18n(settings.language);
  const formats = createFormats(settings.language, farm.timezone);
  const [{ event, alert: oldest }] = notices;
  const alerts = notices.map((notice) => notice.alert);
  // A device that is offline again is not called back.
  const current = notices.flatMap((notice) => (notice.recurrence ? [] : notice.alert));
  const hasRecurred = current.length === 0;
  const [head = oldest, ...tail] = hasRecurred ? alerts : current;
  const subjects = mostPressing([head, ...tail]);
  const [first] = subjects;
  const tone = toneOf(event, first);
  const isOver = hasEnded(first);
  const overdue = isOver ? [] : (surroundings.overdue ?? []);
  const isGroup = alerts.length + overdue.length > 1;
  // An all-clear takes the id that the outage's first message had.
  const alert = isGroup
    ? asConnectionLost(event === 'resolved' ? oldest : first, [...alerts, ...overdue])
    : first;
  // Devices with a wrong clock have not lost their power, however many they are.
  const isAllClocks = subjects.every(hasWrongClock);
  const isCalling = !isOver && tone !== 'acknowledged';

  const where = isolateName(i18n, alarmPlace(i18n, alert) || farm.name);
  const page = alert.device_id === null ? '/' : `/devices/${encodeURIComponent(alert.device_id)}`;
  const isSilenceOver = isOver && first.alert_type === 'device_offline';
  const hasDetail = event !== 'resolved' && !isSilenceOver;
  const hasLostGenerator =
    tone === 'worsened' && alert.alert_type === 'power_lost' && !alert.details.generator;
  const listed = (label: string, some: readonly NamedDevice[] = []): string =>
    some.length > 0 ? `${label} ${housesText(i18n, some, surroundings.devices ?? [])}` : '';
  const sentences = [
    hasRecurred ? i18n._(msg`The same alarm has been raised again since, and is still open.`) : '',
    isGroup ? listed(countText(i18n, subjects.length), subjects) : '',
    listed(i18n._(msg`Also overdue:`), overdue),
    latestText(i18n, formats, tone, alert, surroundings),
    hasLostGenerator ? i18n._(msg`The generator has stopped, or no longer reports.`) : '',
    hasDetail && !(isGroup && isAllClocks) ? alarmDetail(i18n, alert, now) : '',
    hasDetail && isGroup ? clocksText(i18n, subjects) : '',
    tone === 'acknowledged' ? answerText(i18n, alert) : '',
    isOver ? endText(i18n, formats, subjects, now) : '',
    listed(i18n._(msg`Still offline:`), surroundings.stillOffline),
    isCalling ? alarmAdvice(i18n, isAllClocks ? first : alert) : '',
  ];
  return {
    event,
    at,
    farm,
    alert,
    alerts,
    outageId: surroundings.outageId,
    overdue,
    needsAnswer: isCalling,
    isAnswerable: isCalling,
    urgency: urgencyOf(isCalling, alert),
    value: surroundings.latest?.value ?? null,
    settings,
    i18n,
    title: oneLine(`${where}: ${headline(i18n, tone, alert, hasRecurred)}`),
    body: oneLine(sentences.filter(Boolean).join(' ')).trim(),
    path: hasOtherFarms ? `${page}?farm=${farm.id}` : page,
  };
}
