import type { Scope } from '../../people/access/caller';
import type { Database } from '../../platform/db/tables';
import { findDevice } from './devices';

/** The numbers of the devices named, each once. */
export async function findNumbers(
  db: Database,
  scope: Scope,
  ids: readonly string[],
): Promise<number[]> {
  const numbers = new Set<number>();
  for (const id of ids) numbers.add((await findDevice(db, scope, id)).number);
  return [...numbers];
}
