import { z } from 'zod';
import { SERVER_PROBLEMS, SERVER_WARNINGS } from '../codes/server-problems';
import { instantSchema } from './common';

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
