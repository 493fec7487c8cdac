import { z } from 'zod';
import { SEVERITIES } from '../codes/alarm-kinds';
import { HEALTH_STATUSES } from '../codes/health-score';
import { ISSUE_CODES } from '../metrics/faults';
import { instantSchema, metricSchema } from './common';
import { latestReadingSchema } from './summary';

const sensorCodeSchema = z.string().describe("The metric's code, such as TEMP, HUM, CO2 or NH3.");

const sensorIssueSchema = z.object({
  sensor: sensorCodeSchema,
  status: z.enum(ISSUE_CODES),
  severity: z.enum(SEVERITIES),
  current: z.boolean().describe('False for one seen only earlier in the last day of readings.'),
  labels: z.array(z.string()).optional().describe('Of the probes that have it now, if named.'),
});

const sensorHealthSchema = z.object({
  sensor: sensorCodeSchema,
  metric: metricSchema,
  value_count: z.number().describe("Values sent in the device's last day of readings."),
  error_count: z.number().describe('Those of them that were failed or suspicious.'),
  last_reading: instantSchema.nullable().describe('Its newest live value.'),
});

const assessmentSchema = z.object({
  connection: latestReadingSchema.shape.connection,
  health_status: z.enum(HEALTH_STATUSES),
  latest_health_score: z.number().nullable().describe('0 to 100. Null until its first call.'),
  last_health_score: z.number().nullable().describe('The same.'),
  received_percent: z.number().nullable().describe('How much of the last day readings cover.'),
  error_count: z.number(),
  needs_reset: z.boolean().describe('Whether resetting the CO2 sensor may help.'),
  issues: z.array(sensorIssueSchema).describe('Gravest first.'),
  sensors: z.array(sensorHealthSchema).describe('Those that are fitted and have sent something.'),
});

export const deviceHealthSchema = assessmentSchema.extend({
  id: z.string(),
  device_id: z.string(),
  name: z.string(),
  location: z.string().nullable(),
  last_reading: instantSchema.nullable(),
  unresolved_alerts: z.number().describe("Its own, and its house's for what it measures."),
});

export const farmHealthSchema = z.object({ devices: z.array(deviceHealthSchema) });

export type SensorIssue = z.infer<typeof sensorIssueSchema>;
export type SensorHealth = z.infer<typeof sensorHealthSchema>;
export type HealthAssessment = z.infer<typeof assessmentSchema>;
export type DeviceHealth = z.infer<typeof deviceHealthSchema>;
export type FarmHealth = z.infer<typeof farmHealthSchema>;
