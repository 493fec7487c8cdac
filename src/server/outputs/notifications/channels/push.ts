import { msg } from '@lingui/core/macro';
import { generateRequestDetails } from 'web-push';
import type { DeliverySettings, PushMessage } from '../../../../domain/api/notifications';
import { isCritical } from '../../../../domain/notifications/decide';
import { DAY_MS, SECOND_MS, toIso } from '../../../../domain/time/durations';
import { directionOf } from '../../../../i18n/language';
import type { Database } from '../../../platform/db/tables';
import type { Message } from '../wording/message';
import type { Channel, Target } from './channel';
import { answerToken, type NotifyConfig } from './config';
import { guardedPost } from './post';

const VIBRATION_MS = [400, 200, 400, 200, 800];
/** A push holds about 4,000 bytes, and a letter can take four. */
const MAX_LETTERS = { title: 140, body: 420 };

function cut(text: string, max: number): string {
  const letters = [...text];
  return letters.length > max ? `${letters.slice(0, max - 1).join('')}…` : text;
}

export function pushManner({
  language,
  sound,
  vibration,
}: DeliverySettings): Pick<PushMessage, 'lang' | 'dir' | 'silent' | 'vibrate'> {
  const vibrate = vibration ? VIBRATION_MS : [];
  return { lang: language, dir: directionOf(language), silent: !sound, ...(sound && { vibrate }) };
}

export async function browsersOf(db: Database, userIds: readonly string[]): Promise<Target[]> {
  if (userIds.length === 0) return [];
  const rows = await db
    .selectFrom('push_subscriptions')
    .select(['id', 'user_id as listener', 'endpoint as address', 'keys as secret'])
    .where('user_id', 'in', userIds)
    .execute();
  return rows.map((row) => ({ ...row, channel: 'push' }));
}

function payload(config: NotifyConfig, message: Message, id: string): PushMessage {
  const { event, alert, i18n, needsAnswer } = message;
  const calmType = event === 'resolved' ? 'success' : 'info';
  const acknowledge = { label: i18n._(msg`Acknowledge`), token: answerToken(config, id) };
  return {
    id,
    event,
    type: needsAnswer ? alert.severity : calmType,
    alert_type: alert.alert_type,
    title: cut(message.title, MAX_LETTERS.title),
    body: cut(message.body, MAX_LETTERS.body),
    tag: message.outageId ?? alert.id,
    timestamp: toIso(message.at),
    url: message.path,
    farm_id: message.farm.id,
    device_id: alert.device_id,
    requireInteraction: needsAnswer && isCritical(message),
    acknowledge: needsAnswer ? acknowledge : null,
    ...pushManner(message.settings),
  };
}

/** Push services want a way to reach the sender, and take only https or an e-mail address. */
function contactOf({ publicUrl }: NotifyConfig): string {
  return publicUrl?.startsWith('https:') ? publicUrl : 'mailto:farm-climate@example.com';
}

export const push: Channel = {
  concurrency: 200,
  targets: ({ db }, audience) =>
    browsersOf(
      db,
      audience.map(({ id }) => id),
    ),
  payload,
  send({ notify }, { target, payload: json, signal }) {
    const { headers, body } = generateRequestDetails(
      { endpoint: target.address, keys: JSON.parse(target.secret) },
      json,
      // A phone that is asleep is woken only by a high urgency.
      {
        vapidDetails: { ...notify.vapid, subject: contactOf(notify) },
        urgency: 'high',
        TTL: DAY_MS / SECOND_MS,
      },
    );
    return guardedPost(notify, { url: target.address, headers, body, goneOn: [404, 410] }, signal);
  },
  async forget({ db }, { id }) {
    await db.deleteFrom('push_subscriptions').where('id', '=', id).execute();
  },
};
