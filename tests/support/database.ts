import { closeStorage, openStorage } from '../../src/server/platform/db/open-storage';
import type { Database } from '../../src/server/platform/db/tables';
import type { TestServer } from './test-server';

/** Reaches behind the API, for a state that no route makes or shows. */
export async function withDatabase<Result>(
  server: Pick<TestServer, 'dataDir' | 'databaseUrl'>,
  work: (db: Database) => Promise<Result>,
) {
  const storage = await openStorage(server);
  return work(storage.db).finally(() => closeStorage(storage));
}

/** A row that cannot be read stands in for any failure to store the device's live readings. */
export function spoilDevice(server: TestServer, { id }: { id: string }, isSpoilt: boolean) {
  const runs = isSpoilt ? 'unreadable' : null;
  return withDatabase(server, (db) =>
    db
      .updateTable('placements')
      .set({ runs })
      .where('device', 'in', db.selectFrom('devices').select('number').where('id', '=', id))
      .execute(),
  );
}
