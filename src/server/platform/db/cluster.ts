/** A server's standing connection to PostgreSQL: it hears the others, and shows that it runs. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyBaseLogger } from 'fastify';
import pg from 'pg';
import { causeOf, StartError } from '../runtime/errors';
import { CHANGES_CHANNEL } from './commit';
import { ensureSqliteFile, lockDataFolder } from './data-folder';
import type { FarmVersions } from './farm-versions';
import { cannotOpen, type StorageOptions } from './open-storage';
import { CONNECT_TIMEOUT_MS, LOCKS, POOL_SIZES, shortQueryConfig } from './postgres';
import { makeRoomToOpen } from './reserve';

const RECONNECT_EVERY_MS = 500;
const CATCH_UP_EVERY_MS = 5000;
/** No notification can be trusted to come through a pooler, so there the server asks this often. */
const POLL_EVERY_MS = 100;
const BEGIN = 'begin isolation level read committed';

interface Membership {
  /** Whether other servers were running when this one joined. */
  hadPeers: boolean;
  leave(): Promise<void>;
}

interface Link {
  client: pg.Client;
  lost: AbortSignal;
  isPooled: boolean;
}

/** A pooler greets its clients with a process number of its own making. */
async function isBehindPooler(client: pg.Client): Promise<boolean> {
  const { rows } = await client.query('select pg_backend_pid() as pid');
  return 'processID' in client && client.processID !== rows[0].pid;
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
    const isPooled = await isBehindPooler(client);
    // While a transaction is open, a pooler keeps this session for us, and ends it when we go.
    if (isPooled) await client.query(BEGIN);
    const { rows } = await client.query(`select pg_try_advisory_lock_shared(${LOCKS.inUse}) as ok`);
    if (!rows[0].ok) throw new StartError('The database is being restored. Wait until that ends.');
    if (!isPooled) await client.query(`listen ${CHANGES_CHANNEL}`);
    return { client, lost: loss.signal, isPooled };
  } catch (error) {
    await client.end();
    throw error;
  }
}

/** With too few sessions, alarms would wait in the pooler's queue behind somebody's export. */
async function assertRoomInPooler(url: string): Promise<void> {
  const config = { ...shortQueryConfig(url), query_timeout: CONNECT_TIMEOUT_MS };
  const clients = Array.from({ length: POOL_SIZES.long + 1 }, () => new pg.Client(config));
  try {
    for (const client of clients) {
      await client.on('error', () => {}).connect();
      await client.query(BEGIN);
    }
  } catch (error) {
    throw new StartError(
      `The pooler before PostgreSQL does not give this server ${clients.length + 1} connections at once (${causeOf(error)}). Raise its pool size.`,
    );
  } finally {
    await Promise.all(clients.map((client) => client.end()));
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
  let hadPeers: boolean;
  try {
    if (link.isPooled) await assertRoomInPooler(url);
    hadPeers = await hasPeers(link);
  } catch (error) {
    await link.client.end();
    throw error;
  }

  async function follow(current: Link): Promise<void> {
    const signal = AbortSignal.any([leaving.signal, current.lost]);
    try {
      for (;;) {
        await catchUp(current, farmVersions);
        // Frees the table for a migration, and leaves the pooler no moment to take the session.
        if (current.isPooled) await current.client.query('commit and chain');
        await sleep(current.isPooled ? POLL_EVERY_MS : CATCH_UP_EVERY_MS, null, { signal });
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
