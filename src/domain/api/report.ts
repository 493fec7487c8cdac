import { z } from 'zod';
import { ALARM_KINDS, SEVERITIES } from '../codes/alarm-kinds';
import { instantSchema, metricSchema, perMetric, text } from './common';
import { flockSchema } from './flocks';
import { figuresSchema } from './readings';

export const reportQuerySchema = z.object({
  house_id: text(200).optional().describe('Only this house.'),
  device_id: text(200).optional().describe("Only this device's house. Either id serves."),
});

const hoursSchema = z
  .object({
    in_range: z.number(),
    below: z.number(),
    above: z.number(),
    above_and_below: z.number().describe('One probe was above while another was below.'),
    no_data: z.number().describe('A sensor was silent, failed or suspect, and none was outside.'),
    pruned: z.number().describe('Its raw readings have been deleted, so it cannot be judged.'),
    faulty: z.number().describe('The part of `no_data` in which it was failed or suspect.'),
    over_welfare_limit: z.number().describe('Above 20 ppm ammonia, or 3,000 ppm CO2.'),
  })
  .describe(
    'In range, below, above, no data and pruned, less `above_and_below`, add up to the period.',
  );

const judgedFiguresSchema = figuresSchema.extend({ hours: hoursSchema });

const periodSchema = perMetric(judgedFiguresSchema).extend({
  hours: z.number().describe('Its length.'),
});

const limitsSchema = z.object({ low: z.number().optional(), high: z.number() });

const daySchema = periodSchema.extend({
  day: z.number().describe('Of age.'),
  started_at: instantSchema,
  target: z.number().describe('°C.'),
  limits: perMetric(limitsSchema).describe("As they stood at the day's end."),
});

const alarmSchema = z.object({
  id: z.string(),
  alert_type: z.enum(ALARM_KINDS),
  severity: z.enum(SEVERITIES),
  day: z.number(),
  raised_at: instantSchema,
  resolved_at: instantSchema.nullable(),
  acknowledged_after_seconds: z.number().nullable().describe('Until the first acknowledgement.'),
  acknowledged_by: z.string().nullable(),
});

const stayReportSchema = z.object({
  flock: flockSchema.pick({ id: true, name: true, preset: true, placed_on: true }),
  total: periodSchema,
  days: z.array(daySchema),
  alarms: z.array(alarmSchema).describe('Oldest first.'),
});

const houseReportSchema = stayReportSchema.omit({ flock: true }).extend({
  house_id: z.string(),
  device_id: z.string().nullable().describe('Its first device, or else the last that it had.'),
  device_name: z.string().describe("The house's name."),
  sensors: z.array(metricSchema).describe('Those heard from during the flock.'),
  pruned_before: instantSchema.nullable().describe('Set if any hours here are `pruned`.'),
  previous: stayReportSchema.nullable().describe("The house's flock before, up to the same day."),
});

export const reportSchema = z.object({
  flock: flockSchema,
  timezone: z.string(),
  made_at: instantSchema,
  houses: z.array(houseReportSchema),
});

export type Hours = z.infer<typeof hoursSchema>;
export type Figures = z.infer<typeof judgedFiguresSchema>;
export type Period = z.infer<typeof periodSchema>;
export type ReportDay = z.infer<typeof daySchema>;
export type ReportAlarm = z.infer<typeof alarmSchema>;
export type StayReport = z.infer<typeof stayReportSchema>;
export type HouseReport = z.infer<typeof houseReportSchema>;
export type Report = z.infer<typeof reportSchema>;
