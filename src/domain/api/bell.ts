import { z } from 'zod';
import { SEVERITIES } from '../codes/alarm-kinds';
import { BELL_EVENTS, MANNERS } from '../codes/bell';
import { alertSchema } from './alerts';
import { instantSchema, text } from './common';
import { notificationSettingsSchema } from './notifications';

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
export type BellMarks = z.infer<typeof bellMarksSchema>;
