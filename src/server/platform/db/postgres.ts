import { Socket } from 'node:net';
import { CompiledQuery, type DatabaseConnection, Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { SECOND_MS } from '../../../domain/time/durations';
import { connectionTimedOut } from './failures';
import type { Database } from './tables';

/** PostgreSQL's advisory locks go by number. */
export const LOCKS = {
  migration: 0x6661726d,
  /** Shared by all running servers, and held alone by a restore. */
  inUse: 0x6661726e,
};

const CONNECT_TIMEOUT_MS = 10 * SECOND_MS;
const MAX_SILENCE_MS = 30 * SECOND_MS;
/** After this, the locks of a server that froze in mid-commit are free for the others. */
const MAX_IDLE_COMMIT_MS = 20 * SECOND_MS;

/** For work of any length. */
export function longQueryConfig(connectionString: string): pg.ClientConfig {
  // Times and counts fit a JavaScript number, but pg would hand them over as text.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return {
    connectionString,
    types,
    fallback_application_name: 'farm-climate',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: MAX_SILENCE_MS,
  };
}

/** For short work. A network that drops packets closes nothing, so a silence counts as a loss. */
export function shortQueryConfig(connectionString: string): pg.ClientConfig {
  return {
    ...longQueryConfig(connectionString),
    idle_in_transaction_session_timeout: MAX_IDLE_COMMIT_MS,
    stream() {
      const socket = new Socket();
      return socket.setTimeout(MAX_SILENCE_MS, () => socket.destroy(connectionTimedOut()));
    },
  };
}

/** With it off, PostgreSQL would confirm a reading that a power cut can still take away. */
async function commitDurably(connection: DatabaseConnection): Promise<void> {
  await connection.executeQuery(
    CompiledQuery.raw(`select set_config('synchronous_commit', 'on', false)
      where current_setting('synchronous_commit') = 'off'`),
  );
}

export function connectPostgres(connection: pg.ClientConfig, max: number): Database {
  const pool = new pg.Pool({ ...connection, max });
  // A lost connection fails its query and is replaced. Unheard, it would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return new Kysely({ dialect: new PostgresDialect({ pool, onCreateConnection: commitDurably }) });
}
