/** What the server says of itself, in the form of an alarm's message. */
import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { Alert } from '../../../domain/api/alerts';
import type { ServerProblem, ServerWarning } from '../../../domain/codes/errors';
import { toIso } from '../../../domain/time/durations';
import { serverProblemText, serverProblemTitle } from '../../../i18n/problem-text';
import { serverI18n } from '../../../i18n/server-i18n';
import { CHANNEL_OF } from '../notifications/channels/channels';
import type { NotifyConfig } from '../notifications/channels/config';
import { urgencyOf } from '../notifications/wording/message';
import type { Contact } from './contacts';

export interface Announcement {
  /** The same for a trouble and its all-clear. */
  id: string;
  cause: ServerProblem | ServerWarning;
  raisedAt: number;
  resolvedAt: number | null;
}

type Words = Record<'title' | 'body' | 'allClear', MessageDescriptor>;

const WARNINGS: Record<ServerWarning, Words> = {
  on_reserve: {
    title: msg`The server's disk is full`,
    body: msg`Alarms still work, on a small reserve, and will stop when it is used up. Tell the administrator now.`,
    allClear: msg`The server's disk is no longer full`,
  },
  disk_low: {
    title: msg`The server's disk is nearly full`,
    body: msg`Free some space on it. The houses cannot be watched once it is full.`,
    allClear: msg`The server's disk has room again`,
  },
  backup_failed: {
    title: msg`The nightly backup failed`,
    body: msg`The Admin Panel gives the cause. It is tried again each hour.`,
    allClear: msg`The nightly backup works again`,
  },
  certificate_ending: {
    title: msg`The server's certificate needs renewing`,
    body: msg`Once it has expired, phones and sensors that use TLS cannot connect. The server's log gives the date.`,
    allClear: msg`The server's certificate has been renewed`,
  },
  not_sending: {
    title: msg`Alarms are not being sent`,
    body: msg`Alarms are raised, but may reach nobody. The server's log gives the cause.`,
    allClear: msg`Alarms are being sent again`,
  },
};

const isWarning = (cause: Announcement['cause']): cause is ServerWarning => cause in WARNINGS;

function wordsOf(i18n: I18n, { cause, resolvedAt }: Announcement): { title: string; body: string } {
  if (isWarning(cause)) {
    const { title, body, allClear } = WARNINGS[cause];
    return resolvedAt === null
      ? { title: i18n._(title), body: i18n._(body) }
      : { title: i18n._(allClear), body: i18n._(msg`Nothing more needs to be done.`) };
  }
  if (resolvedAt === null) {
    return { title: serverProblemTitle(i18n), body: serverProblemText(i18n, cause) };
  }
  return {
    title: i18n._(msg`The houses are being watched again`),
    body: i18n._(msg`The server works again. An alarm may have been missed, so check the houses.`),
  };
}

/** It is stored nowhere, so the API knows no alert of this id. */
function alertOf(announcement: Announcement): Alert {
  const { id, cause, raisedAt, resolvedAt } = announcement;
  const { title, body } = wordsOf(serverI18n('en'), announcement);
  const details = { server_problem: cause };
  return {
    id,
    house_id: null,
    house_name: null,
    sensors: [],
    device_id: null,
    device_name: null,
    alert_type: 'system_error',
    severity: isWarning(cause) ? 'warning' : 'critical',
    is_read: false,
    timestamp: toIso(raisedAt),
    message: `${title}. ${body}`,
    issues: '[]',
    error_details: JSON.stringify(details),
    details,
    value: null,
    threshold: null,
    resolved_at: toIso(resolvedAt),
    resolved_reason: resolvedAt === null ? null : 'server_returned',
    acknowledged_at: null,
    acknowledged_by: null,
    acknowledged_note: null,
    sounded_at: toIso(raisedAt),
    sounded_again: null,
  };
}

export function announcementPayload(
  config: NotifyConfig,
  announcement: Announcement,
  { target, farm, settings }: Contact,
  messageId: string,
): string {
  const { raisedAt, resolvedAt } = announcement;
  const i18n = serverI18n(settings.language);
  const alert = alertOf(announcement);
  const message = {
    event: resolvedAt === null ? ('raised' as const) : ('resolved' as const),
    at: resolvedAt ?? raisedAt,
    farm,
    alert,
    alerts: [alert],
    outageId: undefined,
    overdue: [],
    needsAnswer: resolvedAt === null,
    isAnswerable: false,
    urgency: urgencyOf(resolvedAt === null, alert),
    value: null,
    settings,
    i18n,
    ...wordsOf(i18n, announcement),
    path: '/',
  };
  return JSON.stringify(CHANNEL_OF[target.channel].payload(config, message, messageId));
}
