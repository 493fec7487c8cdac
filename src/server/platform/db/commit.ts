import { sql } from 'kysely';
import { codeOf } from '../runtime/errors';
import type { FarmVersions } from './farm-versions';
import type { Engine } from './migrations/sql-words';
import type { Storage } from './open-storage';
import type { Database } from './tables';

/**
 * How a lower tier causes something in a higher one, within its own commit. The lower tier adds the
 * function's type here, and `entry/hooks.ts` supplies it.
 */
// biome-ignore lint/suspicious/noEmptyInterface: other files add to it
export interface Hooks {}

/** One transaction. */
export interface Commit {
  db: Database;
  engine: Engine;
  hooks: Hooks;
  /** Raises the farm's version with this commit, and then wakes the screens that wait on it. */
  touchFarm(farmId: string): void;
}

type Work<Result> = (commit: Commit) => Promise<Result>;

export type RunCommit = <Result>(work: Work<Result>) => Promise<Result>;

/** On PostgreSQL, carries `FARM_ID VERSION` to every server when the commit ends. */
export const CHANGES_CHANNEL = 'farm_changes';

/** Gives each farm's new version. */
async function raiseVersions({ db, engine }: Commit, farmIds: Set<string>) {
  const notice = sql`pg_notify(${CHANGES_CHANNEL}, id || ' ' || version)`.as('notice');
  const raised = [];
  // In one order, so that two servers cannot each hold a farm that the other needs.
  for (const farmId of [...farmIds].sort()) {
    const farms = await db
      .updateTable('farms')
      .set((eb) => ({ version: eb('version', '+', 1) }))
      .where('id', '=', farmId)
      .returning(['id', 'version'])
      .$if(engine === 'postgres', (update) => update.returning(notice))
      .execute();
    raised.push(...farms);
  }
  return raised;
}

export function createCommitter(
  storage: Storage,
  farmVersions: FarmVersions,
  hooks: Hooks,
): RunCommit {
  return async (work) => {
    const touched = new Set<string>();
    const { result, farms } = await storage.db.transaction().execute(async (db) => {
      const commit: Commit = {
        db,
        engine: storage.engine,
        hooks,
        touchFarm: (id) => touched.add(id),
      };
      return { result: await work(commit), farms: await raiseVersions(commit, touched) };
    });
    for (const { id, version } of farms) farmVersions.announce(id, version);
    return result;
  };
}

export function isUniqueViolation(error: unknown): boolean {
  return ['SQLITE_CONSTRAINT_UNIQUE', '23505'].includes(codeOf(error));
}

/** Splits rows so that one statement stays under both databases' limits on parameters. */
export function inStatements<Row>(rows: readonly Row[], size = 500): Row[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, index) =>
    rows.slice(index * size, (index + 1) * size),
  );
}
