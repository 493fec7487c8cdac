import type { FastifyBaseLogger } from 'fastify';
import type { FarmChanges } from '../farms/farm-changes';
import { joinCluster, type Membership } from './cluster';
import { claimDataFolder } from './data-folder';
import { cannotOpen, type StorageOptions } from './open-storage';

/** Marks the database as in use: by this server alone on SQLite, or beside others on PostgreSQL. */
export async function claimStorage(
  options: StorageOptions,
  farmChanges: FarmChanges,
  log: FastifyBaseLogger,
): Promise<Membership> {
  try {
    if (options.databaseUrl) return await joinCluster(options.databaseUrl, farmChanges, log);
    const release = claimDataFolder(options.dataDir);
    return { hadCompany: false, leave: async () => release() };
  } catch (error) {
    throw cannotOpen(options, error);
  }
}
