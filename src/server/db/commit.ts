import type { FarmChanges } from '../farms/farm-changes';
import type { Storage } from './open-storage';
import type { Database, Engine } from './tables';

/** One transaction. */
export interface Commit {
  db: Database;
  engine: Engine;
  /** Raises the farm's version with this commit, and then wakes the screens that wait on it. */
  touchFarm(farmId: string): void;
}

export type Work<Result> = (commit: Commit) => Promise<Result>;

export type RunCommit = <Result>(work: Work<Result>) => Promise<Result>;

export function createCommitter(storage: Storage, farmChanges: FarmChanges): RunCommit {
  return async (work) => {
    const touched = new Set<string>();
    const result = await storage.db.transaction().execute(async (db) => {
      const done = await work({ db, engine: storage.engine, touchFarm: (id) => touched.add(id) });
      // Last and in one order, so that two servers cannot each hold a farm that the other needs.
      for (const farmId of [...touched].sort()) {
        await db
          .updateTable('farms')
          .set((eb) => ({ version: eb('version', '+', 1) }))
          .where('id', '=', farmId)
          .execute();
      }
      return done;
    });
    for (const farmId of touched) farmChanges.announce(farmId);
    return result;
  };
}

export function isUniqueViolation(error: unknown): boolean {
  const code = error instanceof Error && 'code' in error ? error.code : null;
  return code === 'SQLITE_CONSTRAINT_UNIQUE' || code === '23505';
}

/** Splits rows so that one statement stays under both databases' limits on parameters. */
export function inStatements<Row>(rows: readonly Row[]): Row[][] {
  const size = 500;
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, index) =>
    rows.slice(index * size, (index + 1) * size),
  );
}
