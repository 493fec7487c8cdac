import { z } from 'zod';
import { perMetric } from './common';

export const MAX_READINGS_PER_CALL = 5000;

export const COMMAND_TYPES = ['restart', 'reset-scd41'] as const;

const sentReadingSchema = perMetric(z.number().nullish()).extend({
  timestamp: z
    .union([z.string(), z.number()])
    .nullish()
    .describe('ISO 8601, or epoch seconds or milliseconds. Absent means now.'),
});

/** Describes the body. Each reading is checked alone, so that a bad one costs no other. */
export const sentReadingsSchema = z.union([
  sentReadingSchema,
  z.array(sentReadingSchema).max(MAX_READINGS_PER_CALL),
]);

export const keyParamsSchema = z.object({ key: z.string() });

export const receiptSchema = z.object({
  accepted: z.number().describe('Readings stored, or filled in with a metric that they lacked.'),
  duplicates: z.number().describe('Readings that held nothing new.'),
  rejected: z.array(z.object({ index: z.number(), message: z.string() })),
  commands: z.array(z.object({ id: z.string(), type: z.enum(COMMAND_TYPES) })),
});

export type SentReading = z.infer<typeof sentReadingSchema>;
export type Receipt = z.infer<typeof receiptSchema>;
export type CommandType = (typeof COMMAND_TYPES)[number];
