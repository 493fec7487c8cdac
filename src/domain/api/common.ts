import { z } from 'zod';
import { ERROR_STATUSES, type ErrorCode, SERVER_PROBLEMS } from '../codes/errors';
import { ALL_METRICS, type ByMetric, byMetric, METRICS } from '../metrics/metrics';
import { isTimeZone } from '../time/durations';

export const instantSchema = z.string().meta({ format: 'date-time' });

export const timeOfDaySchema = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time such as 22:00');

export const languageSchema = z.enum(['en', 'ar']);

export const metricSchema = z.enum(METRICS);

export const anyMetricSchema = z.enum(ALL_METRICS);

export const timeZoneSchema = z
  .string()
  .max(64)
  .refine(isTimeZone, 'must be a time zone such as Africa/Cairo');

/** Any text that a database can hold: PostgreSQL refuses NUL, and UTF-8 half a surrogate pair. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maxLength)
    .refine((value) => !/[\0\p{Cs}]/u.test(value), 'must be printable text');
}

export function requiredText(maxLength: number): z.ZodString {
  return text(maxLength).min(1, 'must not be empty');
}

export function perMetric<T extends z.ZodType>(schema: T): z.ZodObject<ByMetric<T>> {
  return z.object(byMetric(() => schema));
}

export const idParamsSchema = z.object({ id: text(200) });

export const doneSchema = z.object({ success: z.literal(true), message: z.string() });

export const errorSchema = z.object({
  message: z.string().describe('The cause, in English.'),
  code: z.enum(Object.keys(ERROR_STATUSES) as ErrorCode[]),
  field: z.string().optional().describe('The input at fault, where there is one.'),
  server_problem: z.enum(SERVER_PROBLEMS).optional().describe('With a 5xx, while there is one.'),
});

export type Done = z.infer<typeof doneSchema>;
export type ErrorBody = z.infer<typeof errorSchema>;
