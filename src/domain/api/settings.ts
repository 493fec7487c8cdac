import { z } from 'zod';
import { MAX_ALARM_DELAY_SECONDS } from '../codes/alarm-kinds';
import { FROST_RANGE } from '../flocks/modes';
import { LIMIT_NAMES, OPTIONAL_LIMIT_NAMES } from '../metrics/limits';
import { OFFLINE_AFTER_SECONDS } from '../time/intervals';
import { instantSchema, metricSchema, text } from './common';

function each<Name extends string, Schema>(names: Name[], schema: Schema): Record<Name, Schema> {
  return Object.fromEntries(names.map((name) => [name, schema])) as Record<Name, Schema>;
}

export const limitsSchema = z.object({
  ...each(LIMIT_NAMES, z.number()),
  ...each(
    OPTIONAL_LIMIT_NAMES,
    z.number().nullish().describe('None until it is set. Null ends it.'),
  ),
});

export const datedLimitsSchema = limitsSchema.extend({
  from: instantSchema,
  target: z.number().optional().describe("The flock's temperature, while there is one."),
});

export const settingsSchema = limitsSchema.extend({
  offlineAfterSeconds: z
    .number()
    .int()
    .min(OFFLINE_AFTER_SECONDS.min)
    .max(OFFLINE_AFTER_SECONDS.max)
    .nullable()
    .describe("Null follows the device's usual interval."),
  alarmDelaySeconds: z.number().int().min(0).max(MAX_ALARM_DELAY_SECONDS),
  frostBelow: z
    .number()
    .min(FROST_RANGE.min)
    .max(FROST_RANGE.max)
    .nullish()
    .describe('°C under which an empty house still raises `temperature_low`. Null turns that off.'),
  notFitted: z.array(metricSchema).max(16),
});

export const houseSettingsSchema = settingsSchema.omit({
  offlineAfterSeconds: true,
  notFitted: true,
});

export const houseSettingsAnswerSchema = z.object({
  success: z.literal(true),
  data: houseSettingsSchema,
});

export const settingsChangeSchema = settingsSchema.partial();

export const settingsAnswerSchema = z.object({ success: z.literal(true), data: settingsSchema });

export const limitsCopySchema = z.object({
  devices: z.array(text(200)).min(1, 'must name a device').max(1000),
});

export const limitsCopiedSchema = z.object({ success: z.literal(true), copied: z.number() });

export type LimitsCopied = z.infer<typeof limitsCopiedSchema>;
export type HouseSettings = z.infer<typeof houseSettingsSchema>;
export type DeviceSettings = z.infer<typeof settingsSchema>;
export type DeviceSettingsChange = z.infer<typeof settingsChangeSchema>;
