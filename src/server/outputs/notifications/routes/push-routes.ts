import { doneSchema } from '../../../../domain/api/common';
import {
  endpointSchema,
  pushAnswerSchema,
  subscribeSchema,
  testPushSchema,
  vapidKeySchema,
  verifiedSchema,
} from '../../../../domain/api/notifications';
import { userOf } from '../../../people/access/caller';
import { type Api, done } from '../../../platform/http/api';
import { Refusal } from '../../../platform/http/http-error';
import type { NotifyContext } from '../channels/config';
import { assertAllowedTarget } from '../channels/private-address';
import { browsersOf } from '../channels/push';
import { acknowledgeFromPush } from './push-answer';
import { subscribe, unsubscribe } from './subscriptions';
import { sendTestPush } from './test-push';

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
        throw new Refusal('not_found', 'This browser is not subscribed.');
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
      await acknowledgeFromPush(context, body.token);
      return done('Acknowledged');
    },
  );
}
