import type { Database } from './tables';

/** A secret made at first use. It lives in the database so that all servers share it. */
export async function sharedSecret(
  db: Database,
  name: string,
  make: () => string,
): Promise<string> {
  await db
    .insertInto('secrets')
    .values({ name, value: make() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const stored = db.selectFrom('secrets').select('value').where('name', '=', name);
  return (await stored.executeTakeFirstOrThrow()).value;
}
