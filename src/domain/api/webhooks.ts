import { z } from 'zod';
import { NOTICE_EVENTS, SEND_PROBLEMS } from '../notify/codes';
import { alertSchema } from './alerts';
import { instantSchema, text } from './common';

export const targetUrlSchema = text(2000).refine(
  (url) => /^https?:\/\/\S+$/i.test(url) && URL.canParse(url),
  'must be an address such as https://example.com/alarms',
);

export const newWebhookSchema = z.object({ url: targetUrlSchema });

const webhookSchema = z.object({
  id: z.string(),
  url: z.string().describe('Without its password, if it has one.'),
  created_at: instantSchema,
  problem: z.enum(SEND_PROBLEMS).nullable().describe('Set while sending to it fails.'),
});

export const addedWebhookSchema = webhookSchema.extend({
  secret: z.string().describe('Signs each call. Shown only this once.'),
});

export const webhooksSchema = z.object({ webhooks: z.array(webhookSchema) });

export const webhookEventSchema = z.object({
  id: z.string().describe('The same on a retry.'),
  event: z.enum(NOTICE_EVENTS).describe('Never `escalated`: a webhook is on no list.'),
  timestamp: instantSchema,
  text: z.string().describe("Ready to pass on, in the language of the webhook's maker."),
  farm: z.object({ id: z.string(), name: z.string() }),
  value: z.number().nullable().describe("A limit alarm's newest value."),
  alert: alertSchema,
  alerts: z.array(alertSchema).optional().describe('The alarms behind a `connection_lost`.'),
});

export type Webhook = z.infer<typeof webhookSchema>;
export type AddedWebhook = z.infer<typeof addedWebhookSchema>;
export type WebhookEvent = z.infer<typeof webhookEventSchema>;
