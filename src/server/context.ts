import type { FastifyBaseLogger } from 'fastify';
import type { CryptoKey } from 'jose';
import type { ServerState } from '../domain/api/summary';
import type { ServerProblem } from '../domain/codes/errors';
import type { FindKeyHolder } from './auth/device-keys';
import type { RunCommit } from './db/commit';
import type { Database } from './db/tables';
import type { FarmChanges } from './farms/farm-changes';
import type { Intake } from './ingest/intake';
import type { MqttStatus } from './mqtt/status';
import type { NotifyConfig } from './notify/config';
import type { NoteTokenUse } from './tokens/last-use';

export interface ServerHealth {
  /** Why the server cannot store or judge now, if it cannot. */
  problem(): ServerProblem | null;
  describe(): Promise<ServerState>;
}

/** What every feature of one running server shares. */
export interface Context {
  /** For short reads. Writes go through `commit`. */
  db: Database;
  /** For reads whose time grows with the history: they never hold up a reading. */
  longReads: Database;
  commit: RunCommit;
  intake: Intake;
  findKeyHolder: FindKeyHolder;
  noteTokenUse: NoteTokenUse;
  mqtt: MqttStatus;
  health: ServerHealth;
  farmChanges: FarmChanges;
  clock: () => number;
  log: FastifyBaseLogger;
  sessionKey: CryptoKey;
  simulated: boolean;
  /** The address that people use, where it was given. */
  publicUrl?: string;
  notify: NotifyConfig;
}
