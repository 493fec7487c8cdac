import { z } from 'zod';
import { ALARM_KINDS, SEVERITIES } from '../codes/alarm-kinds';
import {
  BELL_EVENTS,
  CONTACT_CHANNELS,
  LADDER_MINUTES,
  MANNERS,
  NOTE_TOPICS,
  NOTICE_EVENTS,
  OFFLINE_THRESHOLD_MINUTES,
  PANEL_ROWS,
  SEND_PROBLEMS,
} from '../codes/notifications';
import { alertSchema } from './alerts';
import { instantSchema, languageSchema, requiredText, text, timeOfDaySchema } from './common';
import { repeatsSchema, targetUrlSchema } from './webhooks';

function minutes({ min, max }: { min: number; max: number }): z.ZodNumber {
  return z.number().min(min).max(max);
}

const quietHours = z.object({ enabled: z.boolean(), start: timeOfDaySchema, end: timeOfDaySchema });

const connectionTimeouts = z.object({
  offlineThreshold: minutes(OFFLINE_THRESHOLD_MINUTES)
    .multipleOf(OFFLINE_THRESHOLD_MINUTES.step)
    .describe('Minutes of silence before this user is told.'),
});

const connectionNotifications = repeatsSchema.extend({ enableReconnectionAlerts: z.boolean() });

const ladder = z
  .object({ smsAfterMinutes: minutes(LADDER_MINUTES), callAfterMinutes: minutes(LADDER_MINUTES) })
  .describe('Counted from the free channels. WhatsApp goes with SMS.');

const morning = z
  .object({ enabled: z.boolean(), time: timeOfDaySchema })
  .describe("A daily message about the night, at this time in the farm's zone.");

const deliverySettingsSchema = z.object({
  language: languageSchema,
  enabled: z.boolean().describe('Off, nothing is sent to this user.'),
  criticalAlerts: z.boolean(),
  connectionAlerts: z.boolean(),
  sensorAlerts: z.boolean(),
  systemAlerts: z.boolean(),
  sound: z.boolean(),
  vibration: z.boolean(),
  quietHours: quietHours.describe(
    "In the farm's zone. Equal times mean never. A critical alarm passes.",
  ),
  emailEnabled: z.boolean(),
  criticalOnly: z.boolean(),
  autoAcknowledge: z
    .boolean()
    .describe("Marks the bell's rows read after 5 minutes, if not critical."),
  maxNotifications: z
    .int()
    .min(PANEL_ROWS.min)
    .max(PANEL_ROWS.max)
    .describe("On the bell's first tab."),
  connectionTimeouts,
  connectionNotifications,
  ladder,
  morning,
});

export const deliveryChangesSchema = deliverySettingsSchema
  .extend({
    quietHours: quietHours.partial(),
    connectionTimeouts: connectionTimeouts.partial(),
    connectionNotifications: connectionNotifications.partial(),
    ladder: ladder.partial(),
    morning: morning.partial(),
  })
  .partial();

export const notificationSettingsSchema = deliverySettingsSchema.extend({
  emailUnavailable: z
    .enum(['smtp_not_set', 'no_address', 'not_offered'])
    .nullable()
    .describe('Why no e-mail can be sent to this user. Read only.'),
});

export const vapidKeySchema = z.object({ publicKey: z.string() });

const base64Key = z.string().regex(/^[\w+/-]{22,88}={0,2}$/, 'must be a key in base64url');

export const subscribeSchema = z.object({
  subscription: z.object({
    endpoint: targetUrlSchema,
    keys: z.object({ p256dh: base64Key, auth: base64Key }),
  }),
  userAgent: text(1000).nullish(),
  timestamp: z.union([z.string(), z.number()]).nullish().describe('Not used.'),
});

export const endpointSchema = z.object({ endpoint: requiredText(2000) });

export const verifiedSchema = z.object({ success: z.literal(true), active: z.literal(true) });

export const testPushSchema = z
  .object({ title: text(100), body: text(400), type: text(40) })
  .partial()
  .nullish();

export const pushAnswerSchema = z.object({ token: requiredText(200) });

/** What the service worker is given. */
const pushMessageSchema = z.object({
  id: z.string().describe('The same on a retry.'),
  event: z.enum([...NOTICE_EVENTS, ...NOTE_TOPICS]),
  type: z.string().describe(`A toast's type: ${SEVERITIES.join(', ')} or success.`),
  alert_type: z.enum(ALARM_KINDS).nullable(),
  title: z.string(),
  body: z.string(),
  lang: z.string(),
  dir: z.enum(['ltr', 'rtl']),
  tag: z.string().describe("The alarm's id, so that a repeat replaces its notification."),
  timestamp: instantSchema,
  url: z.string().describe('The path to open.'),
  farm_id: z.string(),
  device_id: z.string().nullable(),
  requireInteraction: z.boolean(),
  silent: z.boolean(),
  vibrate: z.array(z.number()).optional().describe('Absent when silent: browsers refuse both.'),
  acknowledge: z
    .object({ label: z.string(), token: z.string() })
    .nullable()
    .describe('POST the token to /api/notifications/acknowledge. It needs no sign-in.'),
});

const personReachSchema = z.object({
  user_id: z.string(),
  username: z.string(),
  name: z.string(),
  reachable: z.boolean().describe('Whether a critical alarm would reach them now.'),
  switched_off: z.boolean().describe('They have turned critical alarms off.'),
  off_list: z.boolean().describe('The escalation list leaves them out, and reaches someone else.'),
  browsers: z.number(),
  email: z.boolean(),
  contacts: z.array(z.enum(CONTACT_CHANNELS)),
  problem: z.enum(SEND_PROBLEMS).nullable().describe('Set while sending to them fails.'),
});

export const reachSchema = z.object({
  nobody_reachable: z.boolean(),
  people: z.array(personReachSchema),
  working_webhooks: z.number(),
  working_groups: z.number().describe('On Telegram.'),
});

export type DeliverySettings = z.infer<typeof deliverySettingsSchema>;
export type NotificationSettings = z.infer<typeof notificationSettingsSchema>;
export type Subscribe = z.infer<typeof subscribeSchema>;
export type PushMessage = z.infer<typeof pushMessageSchema>;
export type Reach = z.infer<typeof reachSchema>;

const MAX_MARKS = 1000;

const bellNoticeSchema = z.object({
  id: z.string(),
  event: z.enum(BELL_EVENTS),
  type: z.enum([...SEVERITIES, 'success']),
  at: instantSchema,
  alert: alertSchema.describe('The alarm as it is now.'),
  manner: z.enum(MANNERS).describe('How a page that has not met it yet is to interrupt.'),
});

const bellRowSchema = bellNoticeSchema.extend({
  is_read: z.boolean(),
  is_current: z.boolean().describe('False for a row that only the history shows.'),
});

export const bellSchema = z.object({
  rows: z.array(bellRowSchema).describe('Open alarms first, by urgency, and then newest first.'),
  reminders: z.array(bellNoticeSchema).describe('Repeats of unanswered alarms. They add no row.'),
  next_at: instantSchema.nullable().describe('When time alone will change this answer.'),
  settings: notificationSettingsSchema,
});

const rowIdsSchema = z.array(text(400)).max(MAX_MARKS);

export const bellMarksSchema = z
  .object({ read: rowIdsSchema, removed: rowIdsSchema.describe('These are marked read too.') })
  .partial();

export type BellNotice = z.infer<typeof bellNoticeSchema>;
export type BellRow = z.infer<typeof bellRowSchema>;
export type Bell = z.infer<typeof bellSchema>;
export type BellReadState = z.infer<typeof bellMarksSchema>;
