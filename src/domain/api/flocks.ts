import { z } from 'zod';
import { HEAT_BANDS } from '../flocks/heat-index';
import { HOUSE_MODES, PAUSE_MINUTES } from '../flocks/modes';
import { FLOCK_ALARM_BOUNDS, type FlockAlarms, GUIDES, PRESETS } from '../flocks/presets';
import { CURVE_BOUNDS, findMisplacedPoint } from '../flocks/stays';
import { isPlainDate } from '../time/timestamps';
import { instantSchema, text } from './common';

const farmDateSchema = z
  .string()
  .refine((date) => isPlainDate(date) && date >= '2000', 'must be a date such as 2026-03-01')
  .meta({ format: 'date' });

const curveSchema = z
  .array(
    z.object({
      day: z.number().int().min(0).max(CURVE_BOUNDS.lastDay),
      target: z.number().min(CURVE_BOUNDS.coldest).max(CURVE_BOUNDS.hottest),
    }),
  )
  .min(1)
  .max(CURVE_BOUNDS.points)
  .refine((curve) => findMisplacedPoint(curve) < 0, 'days must start at 0 and rise')
  .describe('Target °C by day of age: straight between points, and level after the last.');

function bounded(name: keyof FlockAlarms): z.ZodNumber {
  return z.number().min(FLOCK_ALARM_BOUNDS[name].min).max(FLOCK_ALARM_BOUNDS[name].max);
}

const flockAlarmsSchema = z.object({
  below: bounded('below').describe("°C from the day's target down to the low limit."),
  above: bounded('above').describe("°C from the day's target up to the high limit."),
  co2High: bounded('co2High'),
  ammoniaWarning: bounded('ammoniaWarning'),
  ammoniaHigh: bounded('ammoniaHigh'),
  alarmDelaySeconds: bounded('alarmDelaySeconds').int(),
  riseDegrees: bounded('riseDegrees').nullable().describe('Null turns the fast-rise alarm off.'),
  riseMinutes: bounded('riseMinutes').int(),
  hotWeatherOffset: bounded('hotWeatherOffset')
    .nullable()
    .describe(
      '°C over the outside up to which heat is only a warning. Null turns hot-weather limits off.',
    ),
  hotWeatherCeiling: bounded('hotWeatherCeiling').describe(
    '°C from which heat is critical in any weather.',
  ),
});

const houseDaysSchema = z.object({
  id: text(200),
  placed_on: farmDateSchema.optional().describe('Its day 0 in this house.'),
  ended_on: farmDateSchema.nullish().describe('Its last day in this house. Null reopens it.'),
});

export const newFlockSchema = z.object({
  houses: z
    .array(z.union([text(200), houseDaysSchema]))
    .max(500)
    .optional()
    .describe('The id of each house, alone or with its own days.'),
  devices: z
    .array(text(200))
    .max(500)
    .optional()
    .describe('In place of `houses`: either id of a device in each.'),
  placed_on: farmDateSchema.describe("The farm's day that is day 0."),
  preset: z.enum(PRESETS),
  name: text(100).nullish(),
  curve: curveSchema.optional().describe("In place of the preset's. `custom` needs it."),
  alarms: flockAlarmsSchema.partial().optional(),
  ended_on: farmDateSchema
    .nullish()
    .describe('Its last day, for a flock that has already left. Null reopens it.'),
});

export const flockChangeSchema = newFlockSchema.partial().extend({
  remove_houses: z
    .array(text(200))
    .max(500)
    .optional()
    .describe('Houses entered by mistake. It is as if the flock had never been in them.'),
});

export const flockEndSchema = z
  .object({
    houses: z.array(text(200)).min(1).max(500).optional().describe('Only in these houses.'),
    empty: z.boolean().optional().describe('Also marks those houses as empty.'),
  })
  .nullish();

const stateSchema = z.enum(['planned', 'current', 'ended']);

const staySchema = z.object({
  house_id: z.string(),
  house_name: z.string(),
  placed_on: farmDateSchema,
  ended_on: farmDateSchema.nullable().describe('Its last day, if one was entered.'),
  state: stateSchema,
  day: z.number(),
  started_at: instantSchema,
  ended_at: instantSchema.nullable().describe('When it was ended, or the next flock came.'),
  is_followed: z.boolean().describe('A later flock has come into the house.'),
});

export const flockSchema = z.object({
  id: z.string(),
  name: z.string().nullable(),
  preset: z.enum(PRESETS),
  source: z.string().nullable().describe("Where the preset's curve comes from."),
  placed_on: farmDateSchema.describe("The earliest of its houses' first days."),
  state: stateSchema,
  day: z
    .number()
    .describe("Its oldest birds' age today, or on its last day. Negative while it is planned."),
  target: z.number().describe('°C on that day.'),
  started_at: instantSchema,
  ended_at: instantSchema.nullable().describe('When it was ended, or its last house was taken.'),
  houses: z
    .array(z.string())
    .describe('The id of each house, but for those that it has left while it runs on in others.'),
  stays: z.array(staySchema).describe('Its days in every house that it was placed in.'),
  devices: z.array(z.string()).describe("The `device_id` of each of those houses' devices."),
  present_in: z.array(z.string()).describe('Those of them that it is in now.'),
  curve: curveSchema,
  alarms: flockAlarmsSchema,
});

export const flocksSchema = z.object({ flocks: z.array(flockSchema).describe('Newest first.') });

export const presetsSchema = z.object({
  presets: z.array(z.object({ preset: z.enum(GUIDES), source: z.string(), curve: curveSchema })),
  alarms: flockAlarmsSchema.describe('What a flock starts with.'),
});

export const modeChangeSchema = z.object({
  mode: z.enum(HOUSE_MODES),
  minutes: z
    .number()
    .positive()
    .max(PAUSE_MINUTES.max)
    .nullish()
    .describe(`How long a pause lasts. ${PAUSE_MINUTES.usual} unless given.`),
});

export const modeSchema = z.object({
  mode: z.enum(HOUSE_MODES).describe('An empty or paused house raises no alarms.'),
  mode_until: instantSchema.nullable().describe('When the house is stocked again by itself.'),
});

export const flockDaySchema = flockSchema.pick({ id: true, preset: true, day: true, target: true });

export const heatIndexSchema = z.object({ value: z.number(), band: z.enum(HEAT_BANDS) });

export type NewFlock = z.infer<typeof newFlockSchema>;
export type FlockChange = z.infer<typeof flockChangeSchema>;
export type Flock = z.infer<typeof flockSchema>;
export type FlockEnd = NonNullable<z.infer<typeof flockEndSchema>>;
export type FlockStay = z.infer<typeof staySchema>;
export type HouseDays = z.infer<typeof houseDaysSchema>;
export type Flocks = z.infer<typeof flocksSchema>;
export type ModeChange = z.infer<typeof modeChangeSchema>;
export type Mode = z.infer<typeof modeSchema>;
