import { z } from 'zod';
import {
  ALARM_KINDS,
  ALARM_STEPS,
  RESOLVED_REASONS,
  SEVERITIES,
  SOUNDED_AGAIN_REASONS,
} from '../codes/alarm-kinds';
import { SERVER_PROBLEMS, SERVER_WARNINGS } from '../codes/errors';
import {
  CHANNELS,
  DELIVERY_STATUSES,
  HOLD_REASONS,
  NOTICE_EVENTS,
  SEND_PROBLEMS,
  SKIP_REASONS,
} from '../codes/notifications';
import { ISSUE_CODES } from '../metrics/faults';
import { ESCALATION_OUTCOMES } from '../people/escalation';
import { anyMetricSchema, instantSchema, text } from './common';

const alarmDetailsSchema = z.object({
  sensors: z
    .array(
      z.object({
        metric: anyMetricSchema,
        code: z.enum(ISSUE_CODES),
        label: z.string().optional(),
      }),
    )
    .optional()
    .describe('The sensors at fault. SUSPICIOUS here means stuck.'),
  rise: z
    .object({ degrees: z.number(), minutes: z.number() })
    .optional()
    .describe('How far the temperature rose, and within what time.'),
  hot_weather: z
    .literal(true)
    .optional()
    .describe('It is only a warning, since it is as hot outside.'),
  generator: z.literal(true).optional().describe('The mains is lost, and the generator runs.'),
  unsteady: z
    .literal(true)
    .optional()
    .describe('It kept coming back, and ends only after 15 good minutes.'),
  server_problem: z
    .enum([...SERVER_PROBLEMS, ...SERVER_WARNINGS])
    .optional()
    .describe('Only in a message in which the server tells of its own trouble.'),
  silent_since: instantSchema.optional().describe("The start of a device's or server's silence."),
  clock_offset_seconds: z
    .number()
    .optional()
    .describe("Set when an offline device's clock looks wrong. Negative is behind."),
});

const alarmSensorSchema = z.object({
  id: z.string(),
  label: z
    .string()
    .nullable()
    .describe("Null for a house's only sensor of its metric, unless named."),
  value: z.number().nullable().describe('With which it became part of the alarm.'),
});

export const alertSchema = z.object({
  id: z.string(),
  house_id: z.string().nullable(),
  house_name: z.string().nullable(),
  sensors: z.array(alarmSensorSchema).describe('Those that it is about, the worst first.'),
  device_id: z
    .string()
    .nullable()
    .describe('Of the sensor that raised it. Null for an alert about the server.'),
  device_name: z.string().nullable(),
  alert_type: z.enum(ALARM_KINDS),
  severity: z.enum(SEVERITIES),
  is_read: z.boolean(),
  timestamp: instantSchema.describe('When it was raised.'),
  message: z.string().describe('In English. Screens word it from the other fields.'),
  issues: z.string().describe('A JSON list of strings, such as ["TEMP: FAIL"].'),
  error_details: z.string().nullable().describe('`details` as JSON text.'),
  details: alarmDetailsSchema,
  value: z.number().nullable().describe('The value that raised it.'),
  threshold: z.number().nullable(),
  resolved_at: instantSchema.nullable(),
  resolved_reason: z.enum(RESOLVED_REASONS).nullable(),
  acknowledged_at: instantSchema.nullable().describe('Null again once it has sounded again.'),
  acknowledged_by: z.string().nullable().describe('A username. Null for an embed token.'),
  acknowledged_note: z.string().nullable().describe('Null for an embed token.'),
  sounded_at: instantSchema.describe('When it was raised, or last sounded again.'),
  sounded_again: z.enum(SOUNDED_AGAIN_REASONS).nullable().describe('Why it last sounded again.'),
});

export const acknowledgementSchema = z.object({ note: text(500).nullish() }).nullish();

export const acknowledgedSchema = z.object({ success: z.literal(true), alert: alertSchema });

export const alertsQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  open: z.enum(['true', 'false']).optional().describe('`true` leaves out those that have ended.'),
  device_id: text(200).optional(),
  house_id: text(200).optional(),
});

export const alertsSchema = z.object({ alerts: z.array(alertSchema), unread_count: z.number() });

export const markedReadSchema = z.object({ success: z.literal(true), updated_count: z.number() });

export type AlarmDetails = z.infer<typeof alarmDetailsSchema>;
export type AlarmSensor = z.infer<typeof alarmSensorSchema>;
export type Alert = z.infer<typeof alertSchema>;
export type Alerts = z.infer<typeof alertsSchema>;

const stepSchema = z.object({
  type: z.enum(ALARM_STEPS),
  at: instantSchema,
  value: z.number().nullable(),
  by: z.string().nullable(),
  note: z.string().nullable(),
});

const turnSchema = z.object({
  type: z.literal('escalation'),
  at: instantSchema,
  outcome: z.enum(ESCALATION_OUTCOMES),
  to: z.string().nullable().describe('A username. Null for `everyone`.'),
});

const messageSchema = z.object({
  at: instantSchema,
  event: z.enum(NOTICE_EVENTS),
  to: z.string().describe("A username, or a webhook's host."),
});

const deliverySchema = messageSchema.extend({
  type: z.literal('delivery'),
  at: instantSchema.describe('When it arrived or was given up. Until then, when it was queued.'),
  queued_at: instantSchema,
  channel: z.enum(CHANNELS),
  status: z.enum(DELIVERY_STATUSES),
  attempts: z.number(),
  finished_at: instantSchema.nullable(),
  problem: z.enum(SEND_PROBLEMS).nullable().describe('Of the last attempt.'),
  detail: z.string().nullable().describe('Such as "HTTP 503".'),
});

const heldSchema = messageSchema.extend({
  type: z.literal('held'),
  reason: z.enum(HOLD_REASONS),
  channel: z.enum(CHANNELS).optional().describe('Set for a later step of a ladder.'),
});

const skippedSchema = messageSchema.extend({
  type: z.literal('skipped'),
  reason: z.enum(SKIP_REASONS),
  channel: z.enum(CHANNELS).optional().describe('Set for one that was dropped on its way.'),
});

export const timelineSchema = z.object({
  alert: alertSchema,
  timeline: z
    .array(
      z.discriminatedUnion('type', [
        stepSchema,
        turnSchema,
        deliverySchema,
        heldSchema,
        skippedSchema,
      ]),
    )
    .describe('Oldest first.'),
});

export type Timeline = z.infer<typeof timelineSchema>;
export type TimelineEntry = Timeline['timeline'][number];
