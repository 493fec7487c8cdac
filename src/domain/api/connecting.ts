import { z } from 'zod';
import { isTopicFilter, PROBLEM_CODES, readEui, SENDER_FORMATS } from '../devices/senders';
import { ISSUE_CODES, maxOffsetOf } from '../metrics/faults';
import { byMetric } from '../metrics/metrics';
import { anyMetricSchema, instantSchema, requiredText, text } from './common';
import { serialSchema } from './devices';

const offsetsSchema = z.object(
  byMetric((metric) => z.number().min(-maxOffsetOf(metric)).max(maxOffsetOf(metric))),
);

const mappingSchema = z.object({ key: z.string(), metric: anyMetricSchema.nullable() });

export const connectionSchema = z.object({
  eui: z.string().nullable(),
  offsets: offsetsSchema.describe("Of each metric's first sensor."),
  several: z.array(anyMetricSchema).describe('The metrics of which it has more than one sensor.'),
  numbers: z
    .array(mappingSchema.extend({ example: z.number() }))
    .describe('Those it has sent whose names are no metric, and what each was mapped to.'),
  not_understood: z.boolean().describe('It sends such numbers, and nothing that is used.'),
  mqtt_port: z.number().nullable().describe("The built-in broker's, where it runs."),
  mqtt_tls: z.boolean().describe('That port takes TLS as well as plain MQTT.'),
  topics: z.array(z.string()).describe('Bound to the device on the outside broker.'),
  has_lorawan_key: z.boolean(),
  unknown_eui: z.string().nullable().describe("The webhook's last sender that is no device."),
});

export const connectionChangeSchema = z.object({
  eui: text(40)
    .refine((eui) => eui === '' || readEui(eui) !== null, 'must be 16 hex digits')
    .nullish(),
  offsets: offsetsSchema.partial().optional(),
  mapping: mappingSchema
    .optional()
    .describe('Makes one of `numbers` a sensor, or with null ends that.'),
});

const judgedSchema = z.object({
  value: z.number().nullable(),
  raw: z.number().nullable(),
  fault: z.enum(ISSUE_CODES).optional(),
});

const heardMessageSchema = z.object({
  id: z.number(),
  received_at: instantSchema,
  topic: z.string().nullable().describe('Null over HTTP.'),
  format: z.enum(SENDER_FORMATS).nullable(),
  excerpt: z.string(),
  outcome: z.enum(['stored', 'duplicate', 'refused', 'ignored']),
  accepted: z.number(),
  rejected: z.number(),
  newest: z
    .object({
      timestamp: instantSchema,
      values: z
        .record(z.string(), judgedSchema.optional())
        .describe("By metric. A device's second sensor of one is `temperature#2`."),
      names: z.record(z.string(), z.string()).optional().describe("Each one's label or key."),
    })
    .nullable(),
  problems: z.array(z.object({ code: z.enum(PROBLEM_CODES), detail: z.string().optional() })),
  unused: z.array(z.string()).describe('Fields that were not read.'),
});

export const heardMessagesSchema = z.object({ messages: z.array(heardMessageSchema) });

export const lorawanKeySchema = z.object({ key: z.string().describe('Shown only once.') });

const filterSchema = requiredText(200).refine(isTopicFilter, 'must be an MQTT topic filter');

export const newBindingSchema = z.object({
  device_serial: serialSchema,
  topic: filterSchema,
  has_time: z
    .boolean()
    .default(false)
    .describe('Each message carries its own time, so the broker may keep them while we are away.'),
  command_topic: filterSchema.nullish().describe("Where the device listens. Tasmota's is known."),
});

export const bindingSchema = z.object({
  id: z.string(),
  device_serial: z.string(),
  device_name: z.string(),
  topic: z.string(),
  has_time: z.boolean(),
  command_topic: z.string().nullable(),
  listening: z.boolean().describe('The broker has granted this server the subscription.'),
});

export const mqttOverviewSchema = z.object({
  port: z.number().nullable(),
  outside: z
    .object({ address: z.string(), connected: z.boolean(), failure: z.string().nullable() })
    .nullable(),
  bindings: z.array(bindingSchema),
});

export const ownSensorsChangeSchema = z.object({ for_everyone: z.boolean() });

export const ownSensorsSchema = ownSensorsChangeSchema.extend({
  allowed: z.boolean().describe('Whether the caller may have a serial generated.'),
});

export const generatedSerialSchema = z.object({ device_serial: z.string() });

export type DeviceConnection = z.infer<typeof connectionSchema>;
export type ConnectionChange = z.infer<typeof connectionChangeSchema>;
export type HeardMessage = z.infer<typeof heardMessageSchema>;
export type NewBinding = z.infer<typeof newBindingSchema>;
export type Binding = z.infer<typeof bindingSchema>;
export type MqttOverview = z.infer<typeof mqttOverviewSchema>;
export type OwnSensors = z.infer<typeof ownSensorsSchema>;
