import { generateRequestDetails } from 'web-push';
import type { DeliverySettings, PushMessage } from '../../../../domain/api/notifications';
import { DAY_MS, SECOND_MS, toIso } from '../../../../domain/time/durations';
import { directionOf } from '../../../../i18n/language';
import type { Database } from '../../../platform/db/tables';
import { cut, type Message } from '../wording/message';
import type { Note } from '../wording/notes';
import type { Channel, Target } from './channel';
import { answerOf, type NotifyConfig } from './config';
import { guardedCall } from './post';
import { looksPublic } from './private-address';

const VIBRATION_MS = [400, 200, 400, 200, 800];
/** A push holds about 4,000 bytes, and a letter can take four. */
const MAX_LETTERS = { title: 140, body: 420 };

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

function payload(config: NotifyConfig, message: Message | Note, id: string): PushMessage {
  const { event, urgency } = message;
  const alarm = 'alert' in message ? message : null;
  const answer = answerOf(config, message, id);
  const calmType = event === 'resolved' ? 'success' : 'info';
  return {
    id,
    event,
    type: alarm?.needsAnswer ? alarm.alert.severity : calmType,
    alert_type: alarm?.alert.alert_type ?? null,
    title: cut(message.title, MAX_LETTERS.title),
    body: cut(message.body, MAX_LETTERS.body),
    tag: alarm?.outageId ?? alarm?.alert.id ?? `${event} ${message.farm.id}`,
    timestamp: toIso(message.at),
    url: message.path,
    farm_id: message.farm.id,
    device_id: alarm?.alert.device_id ?? null,
    requireInteraction: urgency === 'critical',
    acknowledge: answer && { label: answer.label, token: answer.token },
    ...pushManner(message.settings),
  };
}

/** Push services want a way to reach the sender. Apple's refuses one on a local name. */
function contactOf({ publicUrl, smtpFrom }: NotifyConfig): string {
  if (publicUrl?.startsWith('https:') && looksPublic(publicUrl)) return publicUrl;
  const domain = `https://${smtpFrom?.split('@').at(-1)}`;
  const isKnown = smtpFrom && URL.canParse(domain) && looksPublic(domain);
  return `mailto:${isKnown ? smtpFrom : 'farm-climate@example.com'}`;
}

export const push: Channel = {
  concurrency: 200,
  targets: ({ db }, audience) =>
    browsersOf(
      db,
      audience.map(({ id }) => id),
    ),
  payload,
  send(context, { target, payload: json, signal }) {
    const { notify } = context;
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
    return guardedCall(context, { url: target.address, headers, body, goneOn: [404, 410] }, signal);
  },
  async forget({ db }, { id }) {
    await db.deleteFrom('push_subscriptions').where('id', '=', id).execute();
  },
};
