import { z } from 'zod';
import { COMMAND_STATES } from '../devices/commands';
import { doneSchema, instantSchema } from './common';
import { COMMAND_TYPES } from './ingest';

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
