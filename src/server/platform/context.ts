import type { FastifyBaseLogger } from 'fastify';
import type { CryptoKey } from 'jose';
import type { ServerState } from '../../domain/api/summary';
import type { ServerProblem } from '../../domain/codes/errors';
import type { NotifyConfig } from '../outputs/notifications/channels/config';
import type { NoteTokenUse } from '../people/access/last-use';
import type { FindKeyHolder } from '../things/devices/device-keys';
import type { Intake } from '../watching/ingest/intake';
import type { MqttStatus } from '../watching/mqtt/status';
import type { RunCommit } from './db/commit';
import type { FarmChanges } from './db/farm-versions';
import type { Database } from './db/tables';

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
