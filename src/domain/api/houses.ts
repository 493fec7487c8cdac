import { z } from 'zod';
import { ISSUE_CODES } from '../metrics/faults';
import { SENSOR_USES } from '../metrics/sensors';
import { VALUE_STATUSES } from '../metrics/status';
import { INTERVALS } from '../time/buckets';
import { anyMetricSchema, instantSchema, requiredText, text } from './common';
import { rangeQuerySchema } from './readings';
import { datedLimitsSchema } from './settings';

const share = z.number().min(0).max(1);

const positionSchema = z
  .object({ x: share, y: share })
  .describe("Its place on the house's plan: shares of the length and of the width.");

const sensorSchema = z.object({
  id: z.string(),
  device_id: z.string(),
  key: z.string().nullable().describe('The name that its messages give it. Null until one does.'),
  metric: anyMetricSchema,
  label: z
    .string()
    .nullable()
    .describe(
      "A person's name for it, or else what tells it from the house's others of its metric.",
    ),
  use: z.enum(SENSOR_USES),
  offset: z.number(),
  position: positionSchema.nullable(),
  is_new: z.boolean().describe('It appeared on a device in use, and nobody has saved it since.'),
  value: z.number().nullable(),
  status: z
    .enum([...VALUE_STATUSES, 'not_connected'])
    .describe('`none` beside a value: it is not judged.'),
  fault: z.enum(ISSUE_CODES).nullable(),
  at: instantSchema.nullable(),
});

const houseValueSchema = z.object({
  value: z
    .number()
    .nullable()
    .describe(
      "The mean of its sensors while all are inside the limits, and otherwise the worst one's.",
    ),
  min: z.number().nullable(),
  max: z.number().nullable(),
  status: z.enum(VALUE_STATUSES),
  sensor_id: z.string().describe('The worst sensor.'),
  device_id: z.string().describe("That sensor's device."),
});

const forecastSchema = z
  .object({
    side: z.enum(['high', 'low']),
    limit: z.number(),
    minutes: z.number().describe('From 5, which also stands for anything sooner, to 15.'),
  })
  .describe('While its temperature is heading steadily for a limit. It raises no alarm.');

export const houseSchema = z.object({
  id: z.string(),
  name: z.string(),
  devices: z.array(z.string()).describe('The `device_id` of each.'),
  values: z.partialRecord(anyMetricSchema, houseValueSchema),
  sensors: z.array(sensorSchema),
  water: z
    .object({ today: z.number(), yesterday: z.number().nullable() })
    .optional()
    .describe("Litres in the farm's day. Yesterday is null unless all of it was metered."),
  forecast: forecastSchema.optional(),
});

export const housesSchema = z.object({ houses: z.array(houseSchema) });

export const houseAnswerSchema = z.object({ success: z.literal(true), house: houseSchema });

export const houseChangeSchema = z.object({ name: requiredText(200) });

export const sensorChangeSchema = z.object({
  label: text(100).nullish(),
  use: z.enum(SENSOR_USES).optional(),
  offset: z.number().optional(),
  position: positionSchema.nullish(),
});

export const sensorAnswerSchema = z.object({ success: z.literal(true), sensor: sensorSchema });

export const houseSeriesQuerySchema = rangeQuerySchema.extend({
  metric: anyMetricSchema.default('temperature'),
  interval: z.enum(INTERVALS).default('minute'),
});

const pointSchema = z.object({
  timestamp: instantSchema.describe("The bucket's start."),
  mean: z.number(),
  min: z.number(),
  max: z.number(),
});

export const houseSeriesSchema = z.object({
  house: z
    .array(pointSchema)
    .describe('Over its `alarm` sensors: the mean of means, and the spread.'),
  sensors: z.array(
    sensorSchema
      .pick({ id: true, device_id: true, label: true, use: true })
      .extend({ points: z.array(pointSchema) }),
  ),
  bucket_seconds: z.number(),
  start: instantSchema,
  end: instantSchema,
  limits: z.array(datedLimitsSchema),
});

export type House = z.infer<typeof houseSchema>;
export type Forecast = z.infer<typeof forecastSchema>;
export type HouseValue = z.infer<typeof houseValueSchema>;
export type HouseSensor = z.infer<typeof sensorSchema>;
export type SensorChange = z.infer<typeof sensorChangeSchema>;
export type HouseSeriesQuery = z.infer<typeof houseSeriesQuerySchema>;
export type HouseSeries = z.infer<typeof houseSeriesSchema>;
