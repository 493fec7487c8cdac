import { z } from 'zod';
import {
  CRITICAL_THRESHOLD_MINUTES,
  NOTICE_EVENTS,
  REMINDER_INTERVAL_MINUTES,
  SEND_PROBLEMS,
} from '../codes/notifications';
import { alertSchema } from './alerts';
import { instantSchema, languageSchema, text } from './common';

/** How an alarm is repeated, to a person or to a webhook. */
export const repeatsSchema = z.object({
  enablePeriodicReminders: z.boolean(),
  reminderInterval: z
    .number()
    .min(REMINDER_INTERVAL_MINUTES.min)
    .max(REMINDER_INTERVAL_MINUTES.max)
    .describe('Minutes between repeats of an unacknowledged critical alarm.'),
  enableCriticalAlerts: z.boolean(),
  criticalThreshold: z
    .number()
    .min(CRITICAL_THRESHOLD_MINUTES.min)
    .max(CRITICAL_THRESHOLD_MINUTES.max)
    .describe('The minutes offline that bring one more message.'),
});

export const targetUrlSchema = text(2000).refine(
  (url) => /^https?:\/\/\S+$/i.test(url) && URL.canParse(url),
  'must be an address such as https://example.com/alarms',
);

const webhookSettingsSchema = z.object({
  language: languageSchema,
  connectionNotifications: repeatsSchema,
});

export const webhookChangesSchema = webhookSettingsSchema
  .extend({ connectionNotifications: repeatsSchema.partial() })
  .partial();

export const newWebhookSchema = webhookChangesSchema
  .extend({ url: targetUrlSchema })
  .describe("A setting that is left out starts as a copy of the caller's own.");

export const webhookSchema = webhookSettingsSchema.extend({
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
  text: z.string().describe("Ready to pass on, in the webhook's language."),
  farm: z.object({ id: z.string(), name: z.string() }),
  value: z
    .number()
    .nullable()
    .describe("A limit alarm's newest value. Null once that belongs to a later excursion."),
  alert: alertSchema,
  acknowledge_url: z
    .string()
    .optional()
    .describe('While the alarm is unanswered. GET shows a page, and POST acknowledges.'),
  outage_id: z.string().optional().describe('The same for the offline alarms of one outage.'),
  alerts: z.array(alertSchema).optional().describe('The alarms behind a `connection_lost`.'),
  overdue: z
    .array(
      z.object({ device_id: z.string(), device_name: z.string(), house_id: z.string().nullable() }),
    )
    .optional()
    .describe(
      'With a `connection_lost`: devices that have missed a report, and have no alarm yet.',
    ),
});

export type Webhook = z.infer<typeof webhookSchema>;
export type WebhookChanges = z.infer<typeof webhookChangesSchema>;
export type AddedWebhook = z.infer<typeof addedWebhookSchema>;
export type WebhookEvent = z.infer<typeof webhookEventSchema>;
