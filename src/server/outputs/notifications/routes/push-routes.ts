import { randomUUID } from 'node:crypto';
import { msg } from '@lingui/core/macro';
import { doneSchema } from '../../../../domain/api/common';
import {
  endpointSchema,
  type PushMessage,
  pushAnswerSchema,
  subscribeSchema,
  testPushSchema,
  vapidKeySchema,
  verifiedSchema,
} from '../../../../domain/api/notifications';
import { attemptTimeoutMs } from '../../../../domain/notifications/retries';
import { toIso } from '../../../../domain/time/durations';
import { serverI18n } from '../../../../i18n/server-i18n';
import { type Caller, userOf } from '../../../people/access/caller';
import { type Api, done } from '../../../platform/http/api';
import { HttpError } from '../../../platform/http/http-error';
import { answer, findByToken } from '../answers/answer';
import { attemptSend, failureIn, markTested, noteResult } from '../channels/attempt';
import type { NotifyContext } from '../channels/config';
import { assertAllowedTarget } from '../channels/private-address';
import { browsersOf, pushManner } from '../channels/push';
import { loadSettings } from '../notices/settings';
import { subscribe, unsubscribe } from './subscriptions';

/** Goes straight to the caller's browsers, so that the answer can say whether it arrived. */
async function sendTestPush(
  context: NotifyContext,
  caller: Caller,
  words: Partial<Pick<PushMessage, 'title' | 'body' | 'type'>>,
): Promise<void> {
  const userId = userOf(caller).id;
  const targets = await browsersOf(context.db, [userId]);
  if (targets.length === 0)
    throw new HttpError('push_not_enabled', 'Push notifications are not enabled');
  const settings = await loadSettings(context.db, userId);
  const i18n = serverI18n(settings.language);
  const message: PushMessage = {
    id: randomUUID(),
    event: 'test',
    type: words.type || 'info',
    alert_type: null,
    title: words.title || i18n._(msg`Test notification`),
    body: words.body || i18n._(msg`Notifications reach this device.`),
    tag: 'test',
    timestamp: toIso(context.clock()),
    url: '/',
    farm_id: caller.farmId,
    device_id: null,
    requireInteraction: false,
    acknowledge: null,
    ...pushManner(settings),
  };

  const failures = await Promise.all(
    targets.map(async (target) => {
      const signal = AbortSignal.timeout(attemptTimeoutMs(1));
      const attempt = { id: message.id, target, payload: JSON.stringify(message), signal };
      const failure = failureIn(await attemptSend(context, attempt));
      await context.commit((commit) =>
        noteResult(commit, caller.farmId, target, failure, context.clock()),
      );
      return failure;
    }),
  );
  if (failures.includes(null)) return context.commit((commit) => markTested(commit, caller.farmId));
  const cause = failures[0]?.detail ?? failures[0]?.problem;
  throw new HttpError('push_failed', `The push service did not take the message (${cause}).`);
}

const KEY_ROUTES = [
  ['/notifications/vapid-key', 'user'],
  ['/notifications/vapid-key-public', 'anyone'],
] as const;

export function pushRoutes(api: Api, context: NotifyContext): void {
  const { db, commit, clock, notify } = context;

  for (const [path, audience] of KEY_ROUTES) {
    api.get(
      path,
      {
        config: { allow: [audience] },
        schema: { summary: "The server's push key", response: { 200: vapidKeySchema } },
      },
      async () => ({ publicKey: notify.vapid.publicKey }),
    );
  }

  api.post(
    '/notifications/subscribe',
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: "Send the caller's alarms to this browser",
        body: subscribeSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, body }) => {
      await assertAllowedTarget(notify, body.subscription.endpoint, 'subscription.endpoint');
      await commit((within) => subscribe(within, userOf(caller).id, body, clock()));
      return done('Subscribed');
    },
  );

  api.post(
    '/notifications/unsubscribe',
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: 'Stop sending to this browser',
        body: endpointSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, body }) => {
      await commit((within) => unsubscribe(within, userOf(caller).id, body.endpoint, clock()));
      return done('Unsubscribed');
    },
  );

  api.post(
    '/notifications/verify',
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: "Whether this browser is the caller's: 404 if not",
        body: endpointSchema,
        response: { 200: verifiedSchema },
      },
    },
    async ({ caller, body }) => {
      const browsers = await browsersOf(db, [userOf(caller).id]);
      if (!browsers.some(({ address }) => address === body.endpoint)) {
        throw new HttpError('not_found', 'This browser is not subscribed.');
      }
      return { success: true as const, active: true as const };
    },
  );

  api.post(
    '/notifications/test',
    {
      config: { allow: ['user'], role: 'viewer' },
      schema: {
        summary: "Push a message to the caller's browsers",
        body: testPushSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, body }) => {
      await sendTestPush(context, caller, body ?? {});
      return done('Test notification sent successfully');
    },
  );

  api.post(
    '/notifications/acknowledge',
    {
      config: { allow: ['anyone'] },
      schema: {
        summary: 'Acknowledge with the token of a push message',
        body: pushAnswerSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ body }) => {
      const held = await findByToken(context, body.token);
      if (held && (await answer(context, held))) return done('Acknowledged');
      throw new HttpError('invalid_token', 'This notification is no longer valid. Open the app.');
    },
  );
}
