import { Socket } from 'node:net';
import { CompiledQuery, type Driver, Kysely, PostgresDialect } from 'kysely';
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

/** How many connections a server's two pools may open. */
export const POOL_SIZES = { short: 10, long: 4 };

export const CONNECT_TIMEOUT_MS: number = 10 * SECOND_MS;
const MAX_SILENCE_MS = 30 * SECOND_MS;
/** After this, the locks of a server that froze in mid-commit are free for the others. */
const MAX_IDLE_COMMIT_MS = 20 * SECOND_MS;

interface PostgresConfig extends pg.ClientConfig {
  maxIdleCommitMs?: number;
}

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
export function shortQueryConfig(connectionString: string): PostgresConfig {
  return {
    ...longQueryConfig(connectionString),
    maxIdleCommitMs: MAX_IDLE_COMMIT_MS,
    stream() {
      const socket = new Socket();
      return socket.setTimeout(MAX_SILENCE_MS, () => socket.destroy(connectionTimedOut()));
    },
  };
}

/** With it off, PostgreSQL would confirm a reading that a power cut can still take away. */
const COMMIT_DURABLY = `select set_config('synchronous_commit', 'on', true)
  where current_setting('synchronous_commit') = 'off'`;

/** Each transaction brings its settings, since a pooler may run it in any session. */
function beginWith(maxIdleMs?: number): Driver['beginTransaction'] {
  const idleLimit = maxIdleMs
    ? `set local idle_in_transaction_session_timeout = ${maxIdleMs};`
    : '';
  return async (connection, { isolationLevel, accessMode = '' }) => {
    const isolation = isolationLevel ? `isolation level ${isolationLevel}` : '';
    const begin = `begin ${isolation} ${accessMode}; ${idleLimit} ${COMMIT_DURABLY}`;
    await connection.executeQuery(CompiledQuery.raw(begin));
  };
}

/** Nothing may outlast a transaction on these connections: no setting, lock or named statement. */
export function connectPostgres(config: PostgresConfig, max: number): Database {
  const pool = new pg.Pool({ ...config, max });
  // A lost connection fails its query and is replaced. Unheard, it would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  const dialect = new PostgresDialect({ pool });
  const driver = dialect.createDriver();
  driver.beginTransaction = beginWith(config.maxIdleCommitMs);
  dialect.createDriver = () => driver;
  return new Kysely({ dialect });
}
