import { z } from 'zod';
import { ALL_METRICS, factsOf } from '../metrics/metrics';

export const MAX_READINGS_PER_CALL = 5000;

export const COMMAND_TYPES = ['restart', 'reset-scd41'] as const;

const sentValuesSchema = z.object(
  Object.fromEntries(
    ALL_METRICS.map((metric) => {
      const { kind, unit } = factsOf(metric);
      const value = kind === 'contact' ? z.union([z.boolean(), z.number()]) : z.number();
      return [
        metric,
        value.nullish().describe(kind === 'counter' ? `A running total, ${unit}` : unit),
      ];
    }),
  ),
);

export const deviceInfoSchema = z.object({
  battery: z.number().optional().describe('%'),
  rssi: z.number().optional().describe('dBm'),
  firmware: z.string().optional(),
});

const sentReadingSchema = z.object({
  ...sentValuesSchema.shape,
  ...deviceInfoSchema.shape,
  sensors: z.record(z.string(), sentValuesSchema).optional().describe("By each sensor's key."),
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
  differing: z
    .number()
    .optional()
    .describe('Readings of history that met another stored value, which stays. Absent with none.'),
  rejected: z.array(z.object({ index: z.number(), message: z.string() })),
  commands: z.array(z.object({ id: z.string(), type: z.enum(COMMAND_TYPES) })),
});

export type SentReading = z.infer<typeof sentReadingSchema>;
export type Receipt = z.infer<typeof receiptSchema>;
export type CommandType = (typeof COMMAND_TYPES)[number];
