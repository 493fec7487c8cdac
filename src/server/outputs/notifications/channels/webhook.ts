import { createHmac, randomBytes } from 'node:crypto';
import type { WebhookEvent } from '../../../../domain/api/webhooks';
import { SECOND_MS, toIso } from '../../../../domain/time/durations';
import type { Message } from '../wording/message';
import type { Note } from '../wording/notes';
import type { Channel } from './channel';
import { answerOf, type NotifyConfig } from './config';
import { guardedCall } from './post';

const SECRET_PREFIX = 'whsec_';

export function makeWebhookSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64');
}

/** As https://www.standardwebhooks.com describes. */
export function signWebhook(secret: string, id: string, seconds: number, body: string): string {
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  return `v1,${createHmac('sha256', key).update(`${id}.${seconds}.${body}`).digest('base64')}`;
}

function payload(config: NotifyConfig, message: Message | Note, id: string): WebhookEvent {
  if (!('alert' in message)) throw new Error('A webhook is told only of alarms.');
  const { event, at, title, body, farm, value, alert, alerts } = message;
  const overdue = message.overdue.map(({ device_id, device_name, house_id }) => ({
    device_id,
    device_name,
    house_id,
  }));
  return {
    id,
    event,
    timestamp: toIso(at),
    text: `${title}. ${body}`,
    farm: { id: farm.id, name: farm.name },
    value,
    alert,
    acknowledge_url: answerOf(config, message, id)?.url,
    outage_id: message.outageId,
    ...(alert.alert_type === 'connection_lost' && { alerts, overdue }),
  };
}

export const webhook: Channel = {
  concurrency: 200,
  targets: async (_context, audience) =>
    audience
      .filter((listener) => listener.kind === 'webhook')
      .map(({ id, url, secret }) => ({
        id,
        listener: id,
        channel: 'webhook',
        address: url,
        secret,
      })),
  payload,
  send(context, { id, target, payload: body, signal }) {
    const seconds = Math.floor(context.clock() / SECOND_MS);
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'farm-climate',
      'webhook-id': id,
      'webhook-timestamp': seconds,
      'webhook-signature': signWebhook(target.secret, id, seconds, body),
    };
    return guardedCall(context, { url: target.address, headers, body, goneOn: [410] }, signal);
  },
};
