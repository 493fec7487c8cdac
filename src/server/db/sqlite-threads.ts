import { once } from 'node:events';
import { createRequire } from 'node:module';
import { type MessagePort, Worker } from 'node:worker_threads';
import type Sqlite from 'better-sqlite3';
import type { CompiledQuery, DatabaseConnection, QueryResult } from 'kysely';
import { identityOf } from './data-folder';
import { createLender } from './lender';
import { noStreams, sqliteOver } from './sqlite';
import { type Outcome, type RunStatement, statementRunner, toResult } from './sqlite-statements';
import type { Database } from './tables';

const THREADS = 2;
/** A thread keeps nothing but its statements, and the system already caches the file. */
const YOUNG_HEAP_MB = 3;
const PAGE_CACHE_KB = 2000;

type Question = Pick<CompiledQuery, 'sql' | 'parameters'>;
type Answer = Outcome | { error: string; code?: string };

/** Runs in the thread, from its own source text, so it may use nothing from this file. */
function answerQuestions(port: MessagePort, database: Sqlite.Database, run: RunStatement): void {
  port.on('message', (question: Question | null) => {
    if (question === null) {
      database.close();
      port.close();
      return;
    }
    try {
      const outcome = run(question.sql, question.parameters);
      const [first] = ('lists' in outcome && outcome.lists[0]) || [];
      // A chart's bytes are handed over, where a copy would linger as garbage.
      port.postMessage(outcome, Buffer.isBuffer(first) ? [first.buffer as ArrayBuffer] : []);
    } catch (error) {
      port.postMessage({ error: String(error), code: Object(error).code });
    }
  });
}

const THREAD_SOURCE = `
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
  const load = process.getBuiltinModule('node:module').createRequire(workerData.library);
  const database = new (load(workerData.library))(workerData.file, { readonly: true });
  database.pragma('cache_size = -${PAGE_CACHE_KB}');
  (${answerQuestions})(parentPort, database, (${statementRunner})(database));`;

class ReadingThread implements DatabaseConnection {
  private worker: Worker | undefined;

  private readonly identity: string | null;

  constructor(private readonly file: string) {
    this.identity = identityOf(file);
  }

  private start(): Worker {
    if (identityOf(this.file) !== this.identity) throw new Error('The database has been replaced.');
    const library = createRequire(import.meta.url).resolve('better-sqlite3');
    const workerData = { library, file: this.file };
    const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_HEAP_MB };
    const worker = new Worker(THREAD_SOURCE, { eval: true, workerData, resourceLimits });
    // The question in hand is rejected by `once`; the next one starts a new thread.
    worker.on('error', () => {
      this.worker = undefined;
    });
    return worker;
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    this.worker ??= this.start();
    this.worker.postMessage({ sql, parameters });
    const [answer] = (await once(this.worker, 'message')) as [Answer];
    if ('error' in answer) throw Object.assign(new Error(answer.error), { code: answer.code });
    return toResult(answer);
  }

  readonly streamQuery = noStreams;

  async stop(): Promise<void> {
    if (!this.worker) return;
    this.worker.postMessage(null);
    await once(this.worker, 'exit');
  }
}

/** Read-only SQLite on threads of its own, because better-sqlite3 blocks the one that calls it. */
export function overSqliteThreads(file: string): Database {
  const { borrow, giveBack } = createLender(
    Array.from({ length: THREADS }, () => new ReadingThread(file)),
  );
  const readOnly = (): Promise<never> => Promise.reject(new Error('These threads only read.'));
  return sqliteOver({
    init: async () => {},
    acquireConnection: borrow,
    releaseConnection: async (thread: ReadingThread) => giveBack(thread),
    beginTransaction: readOnly,
    commitTransaction: readOnly,
    rollbackTransaction: readOnly,
    async destroy() {
      for (let left = THREADS; left > 0; left -= 1) await (await borrow()).stop();
    },
  });
}
