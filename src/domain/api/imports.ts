import { z } from 'zod';
import { instantSchema, requiredText, text } from './common';

export const importQuerySchema = z.object({
  import: requiredText(100)
    .optional()
    .describe('Any new text. Calls that share it are listed, and can be undone, as one import.'),
  file: text(300).optional().describe("The import's name in the list."),
});

const importSchema = z.object({
  id: z.string(),
  file: z.string().nullable(),
  by: z.string().nullable().describe("A username. Null for the device's key."),
  created_at: instantSchema,
  readings: z.number().describe('Those that it added, or filled in.'),
  from: instantSchema,
  to: instantSchema,
});

export const importsSchema = z.object({ imports: z.array(importSchema) });

export const undoneSchema = z.object({
  success: z.literal(true),
  removed: z.number(),
  kept: z.number().describe('Readings that retention has merged with others, which stay.'),
});

export type ImportQuery = z.infer<typeof importQuerySchema>;
export type Import = z.infer<typeof importSchema>;
export type Imports = z.infer<typeof importsSchema>;
export type Undone = z.infer<typeof undoneSchema>;
