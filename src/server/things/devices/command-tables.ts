import type { Generated } from 'kysely';
import type { CommandType } from '../../../domain/api/ingest';

export interface CommandsTable {
  /** Orders commands that were queued in the same millisecond. */
  number: Generated<number>;
  id: string;
  device: number;
  type: CommandType;
  queued_at: number;
  expires_at: number;
  delivered_at: number | null;
}
