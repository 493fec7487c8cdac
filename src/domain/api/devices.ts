import { z } from 'zod';
import { COMMAND_STATES, MAX_DEVICE_ID_LENGTH } from '../devices/devices';
import { doneSchema, instantSchema, requiredText, text } from './common';
import { COMMAND_TYPES } from './ingest';

export const serialSchema = requiredText(100);

const deviceSchema = z.object({
  id: z.string().describe('A UUID.'),
  device_id: z.string().describe("The farm's own id for it, which readings and alerts carry."),
  device_serial: z.string(),
  house_id: z.string(),
  name: z.string(),
  location: z.string().nullable(),
  is_active: z.boolean(),
  device_model: z.string(),
  reading_count: z.number(),
  last_reading: instantSchema.nullable(),
  has_key: z.boolean(),
  created_at: instantSchema,
});

export const devicesSchema = z.object({ devices: z.array(deviceSchema) });

export const deviceAnswerSchema = z.object({ success: z.literal(true), device: deviceSchema });

export const newDeviceSchema = z.object({
  device_id: requiredText(MAX_DEVICE_ID_LENGTH),
  device_serial: serialSchema,
  name: requiredText(200),
  location: text(200).nullish(),
  house_id: text(200).nullish().describe('Null gives it a house of its own, as a new device gets.'),
});

export const deviceChangeSchema = newDeviceSchema
  .pick({ name: true, location: true, house_id: true, device_serial: true })
  .partial();

export const replacementSchema = newDeviceSchema.pick({ device_serial: true });

export const serialParamsSchema = z.object({ serial: serialSchema });

export const serialCheckSchema = z.object({
  valid: z.boolean(),
  used: z.boolean(),
  device_info: z.object({ model: z.string(), manufacturer: z.string() }).nullable(),
  message: z.string(),
});

export const deviceKeySchema = z.object({ device_key: z.string().describe('Shown only once.') });

export type Device = z.infer<typeof deviceSchema>;
export type DeviceChange = z.infer<typeof deviceChangeSchema>;
export type NewDevice = z.infer<typeof newDeviceSchema>;
export type SerialCheck = z.infer<typeof serialCheckSchema>;

const commandSchema = z.object({
  id: z.string(),
  type: z.enum(COMMAND_TYPES),
  state: z.enum(COMMAND_STATES),
  queued_at: instantSchema,
  expires_at: instantSchema,
  delivered_at: instantSchema.nullable().describe('When it was handed to the device.'),
});

export const commandsSchema = z.object({ commands: z.array(commandSchema) });

export const queuedSchema = doneSchema.extend({ command: commandSchema });

export type Command = z.infer<typeof commandSchema>;
export type Queued = z.infer<typeof queuedSchema>;
