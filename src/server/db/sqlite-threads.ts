import { once } from 'node:events';
import { createRequire } from 'node:module';
import { type MessagePort, Worker } from 'node:worker_threads';
import type Sqlite from 'better-sqlite3';
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';

const THREADS = 2;

type Question = Pick<CompiledQuery, 'sql' | 'parameters'>;
type Answer<Row> = { rows: Row[] } | { error: string };

/** Runs in the thread, from its own source text, so it may use nothing from this file. */
function answerQuestions(port: MessagePort, Opener: typeof Sqlite, file: string): void {
  const database = new Opener(file, { readonly: true });
  port.on('message', (question: Question | null) => {
    if (question === null) {
      database.close();
      port.close();
      return;
    }
    try {
      port.postMessage({ rows: database.prepare(question.sql).all(question.parameters) });
    } catch (error) {
      port.postMessage({ error: String(error) });
    }
  });
}

const THREAD_SOURCE = `
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
  const load = process.getBuiltinModule('node:module').createRequire(workerData.library);
  const answer = ${answerQuestions.toString()};
  answer(parentPort, load(workerData.library), workerData.file);`;

class ReadingThread implements DatabaseConnection {
  private worker: Worker | undefined;

  constructor(private readonly file: string) {}

  private start(): Worker {
    const library = createRequire(import.meta.url).resolve('better-sqlite3');
    const workerData = { library, file: this.file };
    const worker = new Worker(THREAD_SOURCE, { eval: true, workerData });
    // The question in hand is rejected by `once`; the next one starts a new thread.
    worker.on('error', () => {
      this.worker = undefined;
    });
    return worker;
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    this.worker ??= this.start();
    this.worker.postMessage({ sql, parameters });
    const [answer] = (await once(this.worker, 'message')) as [Answer<Row>];
    if ('error' in answer) throw new Error(answer.error);
    return answer;
  }

  streamQuery(): never {
    throw new Error('Read in pages instead.');
  }

  async stop(): Promise<void> {
    if (!this.worker) return;
    this.worker.postMessage(null);
    await once(this.worker, 'exit');
  }
}

function createDriver(file: string): Driver {
  const idle: ReadingThread[] = Array.from({ length: THREADS }, () => new ReadingThread(file));
  const waiting: ((thread: ReadingThread) => void)[] = [];
  const acquire = async (): Promise<ReadingThread> =>
    idle.pop() ?? new Promise((resolve) => waiting.push(resolve));
  const readOnly = (): Promise<never> => Promise.reject(new Error('These threads only read.'));

  return {
    init: async () => {},
    acquireConnection: acquire,
    async releaseConnection(thread: ReadingThread) {
      const next = waiting.shift();
      if (next) next(thread);
      else idle.push(thread);
    },
    beginTransaction: readOnly,
    commitTransaction: readOnly,
    rollbackTransaction: readOnly,
    async destroy() {
      for (let left = THREADS; left > 0; left -= 1) await (await acquire()).stop();
    },
  };
}

/** Read-only SQLite on threads of its own, because better-sqlite3 blocks the one that calls it. */
export function sqliteThreadsDialect(file: string): Dialect {
  return {
    createDriver: () => createDriver(file),
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
