import { z } from 'zod';
import { ISSUE_CODES } from '../metrics/faults';
import { METRICS, type Metric } from '../metrics/metrics';
import { SENSOR_USES } from '../metrics/sensors';
import { SORT_COLUMNS } from '../metrics/sort-columns';
import { CELL_GAPS, CELL_STATUSES } from '../metrics/status';
import { INTERVALS } from '../time/buckets';
import { anyMetricSchema, instantSchema, metricSchema, perMetric, text } from './common';
import { datedLimitsSchema, limitsSchema } from './settings';

const MAX_PAGE_SIZE = 10_000;

/** A failed value is null; one that was not sent is left out. */
export const valuesSchema = perMetric(z.number().nullish());

export const faultsSchema = perMetric(z.enum(ISSUE_CODES).optional());

export const readingSchema = valuesSchema.extend({
  id: z.string(),
  device_id: z.string(),
  device_name: z.string(),
  location: z.string().nullable(),
  timestamp: instantSchema,
  created_at: instantSchema,
  faults: faultsSchema,
  house_id: z.string(),
  sensors: z
    .array(
      z.object({
        id: z.string(),
        key: z.string().nullable(),
        label: z.string().nullable(),
        metric: anyMetricSchema,
        use: z.enum(SENSOR_USES),
        value: z.number().nullable(),
        fault: z.enum(ISSUE_CODES).optional(),
      }),
    )
    .describe("Each value. A metric's own field is the mean of its `alarm` sensors."),
  raw: valuesSchema
    .optional()
    .describe('What was sent, for a failed value or one that an offset changed.'),
  settings: limitsSchema.describe("The limits at the reading's time."),
});

const dateBound = z
  .string()
  .max(64)
  .describe('An instant, or a plain date: a whole day of the farm.');

export const rangeQuerySchema = z.object({
  startDate: dateBound.optional(),
  endDate: dateBound.optional(),
});

/** A form sends a field that was left blank as an empty text. */
function blankOr<const T extends readonly string[]>(values: T): z.ZodType<T[number] | '', string> {
  return z.enum([...values, '']);
}

const filterQuerySchema = rangeQuerySchema.extend({
  status: blankOr(CELL_STATUSES)
    .optional()
    .describe("The status of the row's worst value, by the limits of its time."),
  holds: blankOr(CELL_GAPS).optional().describe('Only rows with a value that is so.'),
  search: text(400).optional().describe("Part of a device's id or name, or of a value."),
  sensorType: metricSchema.optional().describe('Only rows that hold a good value of this metric.'),
  sortBy: z.enum(SORT_COLUMNS).default('timestamp'),
  sortOrder: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['asc', 'desc']))
    .default('desc'),
});

const pageQuerySchema = filterQuerySchema.extend({
  page: z.coerce.number().int().min(1).max(100_000_000).default(1),
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(100),
});

export const readingsQuerySchema = pageQuerySchema.extend({ device_id: text(200).optional() });

export const exportQuerySchema = filterQuerySchema.extend({
  device_id: text(200).optional(),
  house_id: text(200).optional(),
  by: z
    .enum(['reading', 'sensor'])
    .default('reading')
    .describe("`sensor` gives a line for each sensor's value."),
});

const compact = z
  .stringbool()
  .optional()
  .describe(
    'Gives buckets as `lines` of whole numbers. With buckets of a quarter of an hour or more, the range is widened to whole quarters or hours.',
  );

export const deviceReadingsQuerySchema = pageQuerySchema.extend({
  compact,
  interval: z.enum(INTERVALS).optional().describe('Gives buckets of the whole range, not rows.'),
});

export const seriesQuerySchema = rangeQuerySchema.extend({
  sensorType: metricSchema.optional().describe('Only this metric.'),
  interval: z.enum(INTERVALS).default('minute'),
  compact,
});

type BucketField = Metric | `${Metric}_${'min' | 'max' | 'count'}`;

const bucketFields = Object.fromEntries(
  METRICS.flatMap((metric) => [metric, `${metric}_min`, `${metric}_max`, `${metric}_count`]).map(
    (field) => [field, z.number().optional()],
  ),
) as Record<BucketField, z.ZodOptional<z.ZodNumber>>;

/** A metric with no good value in the bucket is left out. */
const bucketSchema = z.object({
  device_id: z.string(),
  timestamp: instantSchema.describe("The bucket's start."),
  ...bucketFields,
});

export const seriesSchema = z.object({
  readings: z.array(bucketSchema).describe('Oldest first within each device.'),
  bucket_seconds: z.number(),
  start: instantSchema.describe('The first instant of the range.'),
  end: instantSchema.describe('The last instant of the range.'),
  limits: z
    .array(datedLimitsSchema)
    .optional()
    .describe('For one device: its limits at the start of the range, and after each change.'),
});

export const compactSeriesSchema = seriesSchema.omit({ readings: true }).extend({
  lines: z
    .array(perMetric(z.array(z.number()).optional()).extend({ device_id: z.string() }))
    .describe(
      'For each bucket from the one that holds `start`: its count, and unless that is 0, in thousandths, its mean and how far below and above that its minimum and maximum lie.',
    ),
});

export const deviceReadingsSchema = z.object({ readings: z.array(readingSchema) });

export const figuresSchema = z.object({
  count: z.number(),
  min: z.number().nullable(),
  mean: z.number().nullable(),
  max: z.number().nullable(),
});

export const statsQuerySchema = rangeQuerySchema.extend({ device_id: text(200).optional() });

export const statsSchema = perMetric(figuresSchema).extend({
  total_devices: z.number(),
  total_readings: z.number(),
});

export type Reading = z.infer<typeof readingSchema>;
export type FilterQuery = z.infer<typeof filterQuerySchema>;
export type ExportQuery = z.infer<typeof exportQuerySchema>;
export type PageQuery = z.infer<typeof pageQuerySchema>;
export type RangeQuery = z.infer<typeof rangeQuerySchema>;
export type SeriesQuery = z.infer<typeof seriesQuerySchema>;
export type Bucket = z.infer<typeof bucketSchema>;
export type Series = z.infer<typeof seriesSchema>;
export type CompactSeries = z.infer<typeof compactSeriesSchema>;
export type Stats = z.infer<typeof statsSchema>;
