import { z } from 'zod';
import { SERVER_PROBLEMS, SERVER_WARNINGS } from '../codes/errors';
import { VALUE_STATUSES } from '../metrics/status';
import { FARM_ROLES } from '../people/roles';
import { alertSchema } from './alerts';
import { instantSchema, perMetric } from './common';
import { displayOrdersSchema } from './displays';
import { flockDaySchema, heatIndexSchema, modeSchema } from './flocks';
import { houseSchema } from './houses';
import { deviceInfoSchema } from './ingest';
import { faultsSchema, valuesSchema } from './readings';
import { settingsSchema } from './settings';
import { farmSchema } from './team';

/** A device as it is now. Every device has one, even before its first reading. */
export const latestReadingSchema = valuesSchema.extend({
  id: z.string().describe("The device's UUID."),
  device_id: z.string(),
  device_name: z.string(),
  house_id: z.string(),
  location: z.string().nullable(),
  timestamp: instantSchema.nullable(),
  online: z.boolean(),
  connection: z
    .enum(['waiting', 'online', 'offline'])
    .describe('A device is waiting until its first call.'),
  window_seconds: z.number().describe('How long it may be silent before it is offline.'),
  too_slow: z
    .boolean()
    .optional()
    .describe('Its temperature comes less often than every ten minutes.'),
  statuses: perMetric(z.enum(VALUE_STATUSES)).describe(
    '`none` beside a value: its house is quiet, and the value is not judged.',
  ),
  metric_times: perMetric(instantSchema.optional()),
  faults: faultsSchema,
  trends: perMetric(z.array(z.number().nullable()).optional()).describe(
    'Quarter-hour means of the last three hours, oldest first. Null is a quarter with no data.',
  ),
  settings: settingsSchema.describe("Those in force, a flock's included."),
  ...deviceInfoSchema.shape,
  ...modeSchema.partial().shape,
  flock: flockDaySchema.optional(),
  rising_fast: z.boolean().optional().describe('Whether a `temperature_rise` alarm is open.'),
  heat_index: heatIndexSchema.optional().describe("From a flock's fourth week."),
});

export const summaryQuerySchema = z.object({
  wait: z.coerce.number().min(0).default(0).describe('Seconds to hold the answer; 30 at most.'),
  since: z.string().max(64).optional().describe('Hold while `version` is still this.'),
  have: z
    .string()
    .max(64)
    .optional()
    .describe(
      'An earlier `mark`. Each house, device or farm that is as it was then is sent as its `id` alone.',
    ),
});

export const summarySchema = z.object({
  version: z.number().describe('Changes with any alarm, status, connection, setting or device.'),
  now: instantSchema.describe("The server's clock."),
  server_problem: z
    .enum(SERVER_PROBLEMS)
    .nullable()
    .describe('Why the server cannot store or judge. While it is set, every value is stale.'),
  farm: farmSchema,
  role: z.enum(FARM_ROLES).optional().describe("A signed-in user's, in this farm."),
  other_farms: z
    .number()
    .optional()
    .describe('How many more the user has, not counting their own while it has no device.'),
  support_until: instantSchema.nullish().describe('For an admin who is here by support access.'),
  houses: z.array(houseSchema).describe('Those that have a device.'),
  latest_readings: z.array(latestReadingSchema),
  alarms: z.array(alertSchema).describe('The open alerts, the most urgent first.'),
  display: displayOrdersSchema.optional().describe('Only for a display token.'),
  nobody_reachable: z
    .boolean()
    .optional()
    .describe('A critical alarm would reach no person and no webhook. Not for embed tokens.'),
  mark: z.string().optional().describe('For `have`.'),
  reach_untested: z
    .boolean()
    .optional()
    .describe('No test message has yet reached anyone. For signed-in users.'),
  last_updated: instantSchema.nullable(),
  recent_readings_24h: z.number(),
  averages: perMetric(z.number().nullable()).describe(
    'Over the quarters of an hour that began in the last 24 hours.',
  ),
});

export type LatestReading = z.infer<typeof latestReadingSchema>;
export type Summary = z.infer<typeof summarySchema>;

export const serverStateSchema = z.object({
  problem: z.enum(SERVER_PROBLEMS).nullable(),
  warnings: z.array(z.enum(SERVER_WARNINGS)),
  disk: z
    .object({ free_bytes: z.number(), total_bytes: z.number() })
    .nullable()
    .describe("The data folder's. Null on PostgreSQL."),
  backups: z
    .object({
      folder: z.string(),
      last: z.object({ file: z.string(), at: instantSchema, bytes: z.number() }).nullable(),
      failure: z.string().nullable().describe('Why the last try failed, in English.'),
    })
    .nullable()
    .describe('The nightly backups. Null on PostgreSQL.'),
});

export type ServerState = z.infer<typeof serverStateSchema>;
