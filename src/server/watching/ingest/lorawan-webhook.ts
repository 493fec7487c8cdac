import type { Receipt } from '../../../domain/api/ingest';
import { readEui } from '../../../domain/devices/senders';
import type { LorawanCaller } from '../../people/access/caller';
import { hashKey, makeKey } from '../../people/access/secret-keys';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { type Batch, type DeviceMessage, decodeFor, isChatter } from './decode';
import { httpErrorFor } from './formats/problems';
import { receiptFor } from './ingest';
import type { IngestContext } from './intake';

export async function replaceLorawanKey(commit: Commit, farm_id: string): Promise<string> {
  const { key, hash: key_hash } = makeKey('lorawan');
  await commit.db
    .insertInto('lorawan_keys')
    .values({ farm_id, key_hash })
    .onConflict((conflict) => conflict.column('farm_id').doUpdateSet({ key_hash }))
    .execute();
  commit.touchFarm(farm_id);
  return key;
}

/** A device that was given no EUI is found by an id or a serial that is one. */
async function findByEui(db: Database, farmId: string, eui: string): Promise<number | undefined> {
  const devices = await db
    .selectFrom('devices')
    .innerJoin('catalogue', 'catalogue.id', 'catalogue_id')
    .select(['number', 'eui', 'device_id', 'serial'])
    .where('farm_id', '=', farmId)
    .where('archived_at', 'is', null)
    .where((eb) => eb.or([eb('eui', '=', eui), eb('eui', 'is', null)]))
    .execute();
  const named = devices.find(({ device_id, serial }) =>
    [device_id, serial].map(readEui).includes(eui),
  );
  return (devices.find((device) => device.eui === eui) ?? named)?.number;
}

async function noteUnknownEui({ db, touchFarm }: Commit, farmId: string, eui: string) {
  const { numUpdatedRows } = await db
    .updateTable('lorawan_keys')
    .set({ unknown_eui: eui })
    .where('farm_id', '=', farmId)
    .where((eb) => eb.or([eb('unknown_eui', 'is', null), eb('unknown_eui', '!=', eui)]))
    .executeTakeFirst();
  if (numUpdatedRows > 0) touchFarm(farmId);
}

/**
 * Takes what came with the farm's webhook key. An unknown sender is no error: an application may
 * hold other devices, and a network turns off a webhook that keeps failing.
 */
export async function takeWebhook(
  context: IngestContext,
  farmId: string,
  sent: { message: DeviceMessage; batch: Batch },
  now: number,
): Promise<Receipt> {
  const { batch } = sent;
  const { eui } = batch;
  if (!eui) {
    if (isChatter(batch)) return receiptFor(batch);
    if (batch.problem && !batch.format) throw httpErrorFor(batch.problem);
    const message = 'This key takes only events of The Things Stack or ChirpStack, with an EUI.';
    throw new HttpError('no_usable_reading', message);
  }
  const device = await findByEui(context.db, farmId, eui);
  if (device !== undefined) {
    const own = await decodeFor(context.db, device, sent.message, now);
    return context.intake.live({ device, message: sent.message, batch: own }, now);
  }

  if (isChatter(batch) && batch.problem?.code !== 'unknown_numbers') return receiptFor(batch);
  await context.commit((commit) => noteUnknownEui(commit, farmId, eui));
  const message = `No device of this farm has the EUI ${eui}.`;
  return { ...receiptFor(batch), rejected: [{ index: 0, message }] };
}

export async function identifyLorawan(db: Database, key: string): Promise<LorawanCaller> {
  const keys = db.selectFrom('lorawan_keys').select('farm_id');
  const row = await keys.where('key_hash', '=', hashKey(key)).executeTakeFirst();
  if (!row) throw new HttpError('invalid_token', 'The webhook key is unknown or was replaced.');
  return { kind: 'lorawan', farmId: row.farm_id, houses: null };
}
