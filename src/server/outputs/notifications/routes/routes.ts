import { acknowledgedSchema, timelineSchema } from '../../../../domain/api/alerts';
import { idParamsSchema } from '../../../../domain/api/common';
import {
  deliveryChangesSchema,
  type NotificationSettings,
  notificationSettingsSchema,
  reachSchema,
} from '../../../../domain/api/notifications';
import { SECOND_MS } from '../../../../domain/time/durations';
import { type Caller, userOf } from '../../../people/access/caller';
import type { Commit } from '../../../platform/db/commit';
import type { Api } from '../../../platform/http/api';
import { HttpError } from '../../../platform/http/http-error';
import { recordPassingAlarm } from '../../../watching/alarms/alarm-log';
import { findAlert } from '../../../watching/alarms/alerts';
import type { NotifyContext } from '../channels/config';
import { whyNoEmail } from '../channels/email';
import { loadReach } from '../channels/reach';
import { changeSettings, loadSettings } from '../notices/settings';
import { loadTimeline } from './timeline';

const BETWEEN_TESTS_MS = 10 * SECOND_MS;

/** Goes the way of a real critical alarm, but is over at once, so that it never repeats. */
async function raiseTestAlarm(commit: Commit, farmId: string, now: number): Promise<string> {
  const last = await commit.db
    .selectFrom('alarms')
    .select('raised_at')
    .where('farm_id', '=', farmId)
    .where('kind', '=', 'test_alarm')
    .orderBy('number', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (last && Math.abs(now - last.raised_at) < BETWEEN_TESTS_MS) {
    throw new HttpError('rate_limited', 'A test alarm was sent a moment ago. Wait ten seconds.');
  }
  const alarm = {
    kind: 'test_alarm',
    severity: 'critical',
    details: {},
    reason: 'test_sent',
  } as const;
  return recordPassingAlarm(commit, farmId, alarm, now);
}

export function notificationRoutes(api: Api, context: NotifyContext): void {
  const { db, commit, clock } = context;

  async function settingsOf(caller: Caller): Promise<NotificationSettings> {
    const { id, email } = userOf(caller);
    return { ...(await loadSettings(db, id)), emailUnavailable: whyNoEmail(context.notify, email) };
  }

  api.get(
    '/notifications/settings',
    {
      config: { allow: ['user'] },
      schema: {
        summary: "The caller's delivery settings and language",
        response: { 200: notificationSettingsSchema },
      },
    },
    ({ caller }) => settingsOf(caller),
  );

  api.put(
    '/notifications/settings',
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: 'Change the settings that are named',
        body: deliveryChangesSchema,
        response: { 200: notificationSettingsSchema },
      },
    },
    async ({ caller, body }) => {
      await commit((within) => changeSettings(within, userOf(caller).id, body, clock()));
      return settingsOf(caller);
    },
  );

  api.get(
    '/notifications/reach',
    {
      config: { allow: ['user'], role: 'manager' },
      schema: { summary: 'Who a critical alarm would reach', response: { 200: reachSchema } },
    },
    ({ caller }) => loadReach(context, caller.farmId),
  );

  api.post(
    '/notifications/test-alarm',
    {
      config: { allow: ['user'] },
      schema: {
        summary: 'Send a test alarm to everyone, by every channel',
        response: { 200: acknowledgedSchema },
      },
    },
    async ({ caller }) => {
      const id = await commit((within) => raiseTestAlarm(within, caller.farmId, clock()));
      return { success: true as const, alert: await findAlert(db, caller, id) };
    },
  );

  api.get(
    '/sensor-alerts/:id/timeline',
    {
      config: { allow: ['user'] },
      schema: {
        summary: "An alarm's life, with each message and its result",
        params: idParamsSchema,
        response: { 200: timelineSchema },
      },
    },
    async ({ caller, params: { id } }) => ({
      alert: await findAlert(db, caller, id),
      timeline: await loadTimeline(db, id),
    }),
  );
}
