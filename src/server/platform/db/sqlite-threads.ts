import type { CompiledQuery, DatabaseConnection, QueryResult } from 'kysely';
import { Piscina } from 'piscina';
import { identityOf } from './data-folder';
import { noStreams, sqliteOver } from './sqlite';
import { type Outcome, toResult } from './sqlite-statements';
import type { Database } from './tables';

const MAX_THREADS = 2;
/** A thread keeps nothing but its statements. */
const YOUNG_HEAP_MB = 3;
/** The build writes this file beside the server's other chunks. */
const WORKER_FILE = './sqlite-worker.js';

type Query = Pick<CompiledQuery, 'sql' | 'parameters'>;
type Answer = Outcome | { error: string; code?: string };

/** Read-only SQLite on threads of its own, because better-sqlite3 blocks the one that calls it. */
export function overSqliteThreads(file: string): Database {
  const identity = identityOf(file);
  const pool = new Piscina<Query, Answer>({
    filename: new URL(WORKER_FILE, import.meta.url).href,
    name: 'runQuery',
    workerData: { file },
    minThreads: 0,
    maxThreads: MAX_THREADS,
    idleTimeout: Number.POSITIVE_INFINITY,
    stricterFIFO: true,
    recordTiming: false,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  // An idle thread that dies costs no query, and the next one starts another.
  pool.on('error', () => {});

  const connection: DatabaseConnection = {
    async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
      // A new thread would open another file than the one that the server writes to.
      if (pool.idleThreads === 0 && identityOf(file) !== identity) {
        throw new Error('The database has been replaced.');
      }
      const answer = await pool.run({ sql, parameters });
      if ('error' in answer) throw Object.assign(new Error(answer.error), { code: answer.code });
      return toResult(answer);
    },
    streamQuery: noStreams,
  };
  const readOnly = (): Promise<never> => Promise.reject(new Error('These threads only read.'));
  return sqliteOver({
    init: async () => {},
    acquireConnection: async () => connection,
    releaseConnection: async () => {},
    beginTransaction: readOnly,
    commitTransaction: readOnly,
    rollbackTransaction: readOnly,
    destroy: () => pool.close(),
  });
}
