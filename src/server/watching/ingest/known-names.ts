/** What is kept of a device's names: what its discovery said, and the numbers that a manager may map. */
import type { DeviceConnection } from '../../../domain/api/connecting';
import type { AnyMetric } from '../../../domain/metrics/metrics';
import { MAX_SENSORS } from '../../../domain/metrics/sensors';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import type { DeviceRow } from '../../things/houses/device-rows';
import type { Announcement, Known } from './formats/names';
import { MAX_NAMES } from './formats/problems';

interface Wanted {
  mappings?: boolean;
  topic?: string;
  timeZone?: boolean;
}

export function listNumbers(db: Database, device: number): Promise<DeviceConnection['numbers']> {
  const own = db.selectFrom('sent_numbers').where('device', '=', device);
  return own.select(['key', 'example', 'metric']).orderBy('key').execute();
}

export async function loadKnown(db: Database, device: number, wanted: Wanted): Promise<Known> {
  const known: Known = {};
  if (wanted.mappings) {
    known.mappings = new Map((await listNumbers(db, device)).map((row) => [row.key, row.metric]));
  }
  if (wanted.topic) {
    // What a replaced unit announced says nothing of the new one.
    known.announcement = await db
      .selectFrom('announced_topics')
      .innerJoin('devices', 'devices.catalogue_id', 'announced_topics.catalogue_id')
      .select(['topic', 'device_class', 'unit'])
      .where('devices.number', '=', device)
      .where('device', '=', device)
      .where('topic', '=', wanted.topic)
      .executeTakeFirst();
  }
  if (wanted.timeZone) {
    const farm = await db
      .selectFrom('devices')
      .innerJoin('farms', 'farms.id', 'farm_id')
      .select('timezone')
      .where('number', '=', device)
      .executeTakeFirst();
    known.timeZone = farm?.timezone ?? undefined;
  }
  return known;
}

export async function saveAnnouncement(
  db: Database,
  { number: device, catalogue_id }: DeviceRow,
  announced: Announcement,
): Promise<void> {
  const own = db.selectFrom('announced_topics').select('topic').where('device', '=', device);
  const others = await own.where('topic', '!=', announced.topic).execute();
  if (others.length >= MAX_NAMES) return;
  const row = { ...announced, device, catalogue_id };
  await db
    .insertInto('announced_topics')
    .values(row)
    .onConflict((conflict) => conflict.columns(['device', 'topic']).doUpdateSet(row))
    .execute();
}

/** No more of them than the device could have sensors. */
export async function offerNumbers(
  { db, touchFarm }: Commit,
  { number: device, farm_id }: DeviceRow,
  numbers: ReadonlyMap<string, number>,
): Promise<void> {
  const room = MAX_SENSORS - (await listNumbers(db, device)).length;
  if (room <= 0) return;
  await db
    .insertInto('sent_numbers')
    .values([...numbers].slice(0, room).map(([key, example]) => ({ device, key, example })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  touchFarm(farm_id);
}

/** Gives the metric that it had. */
export async function mapNumber(
  db: Database,
  device: number,
  { key, metric }: { key: string; metric: AnyMetric | null },
): Promise<AnyMetric | null> {
  const before = (await listNumbers(db, device)).find((row) => row.key === key);
  if (!before) {
    throw new HttpError('invalid_input', `The device has sent no unused number ${key}.`, 'mapping');
  }
  const own = db.updateTable('sent_numbers').where('device', '=', device);
  await own.where('key', '=', key).set({ metric }).execute();
  return before.metric;
}
