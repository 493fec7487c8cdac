import type { Generated, Kysely } from 'kysely';

// Times are epoch milliseconds. Flags and JSON take the forms that both databases share.
export type Flag = 0 | 1;
export type Json = string;

/** Each tier adds its own, in its `tables.ts`. */
export interface Tables {
  secrets: { name: string; value: string };
  heartbeat: { id: 1; alive_at: number; jumps: Generated<Json> };
}

export type Database = Kysely<Tables>;
