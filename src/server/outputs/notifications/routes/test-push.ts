import { randomUUID } from 'node:crypto';
import { msg } from '@lingui/core/macro';
import type { PushMessage } from '../../../../domain/api/notifications';
import { attemptTimeoutMs } from '../../../../domain/notifications/retries';
import { toIso } from '../../../../domain/time/durations';
import { serverI18n } from '../../../../i18n/server-i18n';
import { type Caller, userOf } from '../../../people/access/caller';
import { Refusal } from '../../../platform/http/http-error';
import { attemptSend, noteResult } from '../channels/attempt';
import type { NotifyContext } from '../channels/config';
import { browsersOf, pushManner } from '../channels/push';
import { loadSettings } from '../notices/settings';

/** Goes straight to the caller's browsers, so that the answer can say whether it arrived. */
export async function sendTestPush(
  context: NotifyContext,
  caller: Caller,
  words: Partial<Pick<PushMessage, 'title' | 'body' | 'type'>>,
): Promise<void> {
  const userId = userOf(caller).id;
  const targets = await browsersOf(context.db, [userId]);
  if (targets.length === 0)
    throw new Refusal('push_not_enabled', 'Push notifications are not enabled');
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
      const failure = await attemptSend(context, {
        id: message.id,
        target,
        payload: JSON.stringify(message),
        signal,
      });
      await context.commit((commit) =>
        noteResult(commit, caller.farmId, target, failure, context.clock()),
      );
      return failure;
    }),
  );
  if (failures.includes(null)) return;
  const cause = failures[0]?.detail ?? failures[0]?.problem;
  throw new Refusal('push_failed', `The push service did not take the message (${cause}).`);
}
