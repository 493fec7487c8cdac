import type { FastifyBaseLogger } from 'fastify';
import type { ServerProblem } from '../../domain/codes/errors';
import type { RunCommit } from './db/commit';
import type { FarmVersions } from './db/farm-versions';
import type { Database } from './db/tables';

/** What the platform gives a feature. One that needs more names it in a type of its own. */
export interface Context {
  /** For short reads. Writes go through `commit`. */
  db: Database;
  /** For reads of many small queries. They take turns, and so hold up nothing. */
  longReads: Database;
  commit: RunCommit;
  farmVersions: FarmVersions;
  clock: () => number;
  log: FastifyBaseLogger;
  /** Why the server cannot store or judge now, if it cannot. */
  problem(): ServerProblem | null;
  simulated: boolean;
  /** The address that people use, where it was given. */
  publicUrl?: string;
}
