import type { FastifyBaseLogger } from 'fastify';
import { joinCluster, type Membership } from './cluster';
import { claimDataFolder, ensureSqliteFile } from './data-folder';
import type { FarmChanges } from './farm-versions';
import { cannotOpen, type StorageOptions } from './open-storage';
import { makeRoomToOpen } from './reserve';

/** Marks the database as in use: by this server alone on SQLite, or beside others on PostgreSQL. */
export async function claimStorage(
  options: StorageOptions,
  farmChanges: FarmChanges,
  log: FastifyBaseLogger,
): Promise<Membership> {
  try {
    if (options.databaseUrl) return await joinCluster(options.databaseUrl, farmChanges, log);
    ensureSqliteFile(options.dataDir);
    makeRoomToOpen(options.dataDir);
    const release = claimDataFolder(options.dataDir);
    return { hadCompany: false, leave: async () => release() };
  } catch (error) {
    throw cannotOpen(options, error);
  }
}
