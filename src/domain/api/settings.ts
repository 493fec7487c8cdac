import { z } from 'zod';
import { MAX_ALARM_DELAY_SECONDS } from '../codes/alarm-kinds';
import { OFFLINE_AFTER_SECONDS } from '../time/intervals';
import { metricSchema, text } from './common';

export const limitsSchema = z.object({
  temperatureHigh: z.number(),
  temperatureLow: z.number(),
  humidityHigh: z.number(),
  humidityLow: z.number(),
  co2High: z.number(),
  ammoniaHigh: z.number(),
  ammoniaWarning: z.number(),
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
  notFitted: z.array(metricSchema).max(16),
});

export const settingsChangeSchema = settingsSchema.partial();

export const settingsAnswerSchema = z.object({ success: z.literal(true), data: settingsSchema });

export const limitsCopySchema = z.object({
  devices: z.array(text(200)).min(1, 'must name a device').max(1000),
});

export const limitsCopiedSchema = z.object({ success: z.literal(true), copied: z.number() });

export type LimitsCopied = z.infer<typeof limitsCopiedSchema>;
export type DeviceSettings = z.infer<typeof settingsSchema>;
export type DeviceSettingsChange = z.infer<typeof settingsChangeSchema>;
