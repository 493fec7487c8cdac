/** A server's standing connection to PostgreSQL: it hears the others, and shows that it runs. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyBaseLogger } from 'fastify';
import pg from 'pg';
import { StartError } from '../runtime/errors';
import { CHANGES_CHANNEL } from './commit';
import { ensureSqliteFile, lockDataFolder } from './data-folder';
import type { FarmVersions } from './farm-versions';
import { cannotOpen, type StorageOptions } from './open-storage';
import { LOCKS, shortQueryConfig } from './postgres';
import { makeRoomToOpen } from './reserve';

const RECONNECT_EVERY_MS = 500;
const CATCH_UP_EVERY_MS = 5000;

interface Membership {
  /** Whether other servers were running when this one joined. */
  hadPeers: boolean;
  leave(): Promise<void>;
}

interface Link {
  client: pg.Client;
  lost: AbortSignal;
}

async function connect(url: string, farmVersions: FarmVersions): Promise<Link> {
  const client = new pg.Client(shortQueryConfig(url));
  const loss = new AbortController();
  client.on('error', (error) => loss.abort(error));
  client.on('notification', ({ payload = '' }) => {
    const [farmId = '', version] = payload.split(' ');
    farmVersions.announce(farmId, Number(version));
  });
  try {
    await client.connect();
    const { rows } = await client.query(`select pg_try_advisory_lock_shared(${LOCKS.inUse}) as ok`);
    if (!rows[0].ok) throw new StartError('The database is being restored. Wait until that ends.');
    await client.query(`listen ${CHANGES_CHANNEL}`);
    return { client, lost: loss.signal };
  } catch (error) {
    await client.end();
    throw error;
  }
}

async function hasPeers({ client }: Link): Promise<boolean> {
  const { rows } = await client.query(`
    select from pg_locks join pg_database on database = pg_database.oid
    where locktype = 'advisory' and objid = ${LOCKS.inUse}
      and datname = current_database() and pid <> pg_backend_pid()`);
  return rows.length > 0;
}

/** Finds what changed while nobody listened. It also proves that the connection is alive. */
async function catchUp({ client }: Link, farmVersions: FarmVersions): Promise<void> {
  const farms = farmVersions.awaitedFarms();
  if (farms.length === 0) return void (await client.query('select'));
  const { rows } = await client.query('select id, version from farms where id = any($1)', [farms]);
  for (const { id, version } of rows) farmVersions.announce(id, version);
}

async function joinCluster(
  url: string,
  farmVersions: FarmVersions,
  log: FastifyBaseLogger,
): Promise<Membership> {
  const leaving = new AbortController();
  let link: Link | undefined = await connect(url, farmVersions);
  const hadPeers = await hasPeers(link);

  async function follow(current: Link): Promise<void> {
    const signal = AbortSignal.any([leaving.signal, current.lost]);
    try {
      for (;;) {
        await catchUp(current, farmVersions);
        await sleep(CATCH_UP_EVERY_MS, null, { signal });
      }
    } catch (error) {
      const err = current.lost.reason ?? error;
      if (!leaving.signal.aborted) log.warn({ err }, 'The listening connection was lost');
    } finally {
      await current.client.end();
    }
  }

  async function stayConnected(): Promise<void> {
    for (;;) {
      // With the database away, screens must not wait on as if nothing had changed.
      if (link) await follow(link);
      else farmVersions.releaseAll();
      await sleep(RECONNECT_EVERY_MS, null, { signal: leaving.signal }).catch(() => {});
      if (leaving.signal.aborted) return;
      link = await connect(url, farmVersions).catch(() => undefined);
    }
  }

  const ended = stayConnected();
  return {
    hadPeers,
    async leave() {
      leaving.abort();
      await ended;
    },
  };
}

/** Marks the database as in use: by this server alone on SQLite, or beside others on PostgreSQL. */
export async function lockStorage(
  options: StorageOptions,
  farmVersions: FarmVersions,
  log: FastifyBaseLogger,
): Promise<Membership> {
  try {
    if (options.databaseUrl) return await joinCluster(options.databaseUrl, farmVersions, log);
    ensureSqliteFile(options.dataDir);
    makeRoomToOpen(options.dataDir);
    const release = lockDataFolder(options.dataDir);
    return { hadPeers: false, leave: async () => release() };
  } catch (error) {
    throw cannotOpen(options, error);
  }
}
