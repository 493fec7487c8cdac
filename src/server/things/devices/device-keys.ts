import type { DeviceCaller } from '../../people/access/caller';
import { hashKey } from '../../people/access/secret-keys';
import { preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { batched } from '../../platform/runtime/batch';
import { currentKeyHash } from '../houses/device-rows';

export type FindKeyHolder = (
  hash: string,
) => Promise<{ number: number; farm_id: string } | undefined>;

const devicesInUse = (db: Database) =>
  db
    .selectFrom('devices')
    .select(['number', 'farm_id', 'key_hash'])
    .where('archived_at', 'is', null);

const byOwnKey = preparedForList('text', (db, hashes) =>
  devicesInUse(db).where('key_hash', 'in', hashes),
);

// Asked for only those with no key of their own, SQLite would walk every such device.
const byFactoryKey = preparedForList('text', (db, hashes) =>
  devicesInUse(db)
    .innerJoin('catalogue', 'catalogue.id', 'catalogue_id')
    .select('factory_key_hash')
    .where('factory_key_hash', 'in', hashes),
);

/** Keys that come together are looked up together. None is remembered, so a revoking holds at once. */
export function createKeyFinder(db: Database): FindKeyHolder {
  const find = batched(async (hashes: string[]) => {
    const holders = new Map((await byOwnKey(db, hashes)).map((row) => [row.key_hash, row]));
    const others = hashes.filter((hash) => !holders.has(hash));
    for (const row of await byFactoryKey(db, others)) holders.set(currentKeyHash(row), row);
    return holders;
  });
  return async (hash) => (await find(hash)).get(hash);
}

export function unknownDeviceKey(): HttpError {
  const message = 'The device key is unknown or was replaced, or its device is not in a farm.';
  return new HttpError('invalid_token', message);
}

export async function identifyDevice(
  findKeyHolder: FindKeyHolder,
  key: string,
): Promise<DeviceCaller> {
  const device = await findKeyHolder(hashKey(key));
  if (!device) throw unknownDeviceKey();
  return { kind: 'device', farmId: device.farm_id, houses: [], device: device.number };
}
