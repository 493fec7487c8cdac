import { z } from 'zod';
import { ALARM_STEPS } from '../codes/alarm-kinds';
import {
  CHANNELS,
  HOLD_REASONS,
  NOTICE_EVENTS,
  SEND_PROBLEMS,
  SKIP_REASONS,
} from '../codes/notifications';
import { ESCALATION_OUTCOMES } from '../people/escalation';
import { alertSchema } from './alerts';
import { instantSchema } from './common';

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
  status: z.enum(['sending', 'retrying', 'delivered', 'failed']),
  attempts: z.number(),
  finished_at: instantSchema.nullable(),
  problem: z.enum(SEND_PROBLEMS).nullable().describe('Of the last attempt.'),
  detail: z.string().nullable().describe('Such as "HTTP 503".'),
});

const heldSchema = messageSchema.extend({ type: z.literal('held'), reason: z.enum(HOLD_REASONS) });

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
