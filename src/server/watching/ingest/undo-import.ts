/** Takes back what an import added, a day at a time, so that live readings never wait long. */
import { setImmediate } from 'node:timers/promises';
import type { Selectable } from 'kysely';
import { deviceStateOf } from '../../../domain/alarms/watch-state';
import type { Channel } from '../../../domain/metrics/sensors';
import { ALL_TIME } from '../../../domain/time/timestamps';
import { type Author, recordChange } from '../../people/audit/change-log';
import type { Commit, RunCommit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { listPlacements } from '../../things/houses/device-rows';
import type { SensorRow } from '../../things/houses/sensors';
import {
  changeWatches,
  type DeviceWatch,
  deviceIn,
  lockHousesOf,
} from '../../things/houses/watches';
import { dayOf } from '../history/storage/block';
import { filledBuckets, WHOLE_RANGE_MS } from '../history/storage/buckets';
import { readBuckets } from '../history/storage/read-buckets';
import { removeValues } from '../history/storage/remove';
import type { ImportsTable } from '../tables';
import { valuesIn } from './import-ledger';
import { runsBefore } from './store-readings';

type ImportRow = Selectable<ImportsTable>;

interface Counts {
  removed: number;
  kept: number;
}

/** Those of the channels that nothing but the import ever fed, and that nobody has set up. */
async function unusedSensors(
  db: Database,
  { device, state }: DeviceWatch,
  channels: readonly Channel[],
): Promise<SensorRow[]> {
  const others = await db
    .selectFrom('imports')
    .select('channels')
    .where('device', '=', device.number)
    .execute();
  const used = new Set<Channel>([
    ...Object.keys(deviceStateOf(state, device.number).sensors),
    ...others.flatMap((other) => JSON.parse(other.channels)),
  ]);
  const series = channels.filter((channel) => !used.has(channel));
  if (series.length === 0) return [];
  const placements = await listPlacements(db, { farmId: device.farm_id, houses: null }, device.id);
  const wanted = { range: ALL_TIME, widthMs: WHOLE_RANGE_MS, series };
  for await (const [, buckets] of readBuckets(db, placements, wanted)) {
    for (const channel of series) if (filledBuckets(buckets, channel).length > 0) used.add(channel);
  }
  return device.sensors.filter(
    ({ channel, label, position, calibration, use }) =>
      series.includes(channel) &&
      !used.has(channel) &&
      !(label || position || calibration || use === 'off'),
  );
}

/** Once its values are gone, the sensors that it made go, and the next reading is judged without it. */
async function finish(commit: Commit, author: Author, watch: DeviceWatch, { number }: ImportRow) {
  const { db } = commit;
  const { device } = watch;
  const row = await db
    .deleteFrom('imports')
    .where('number', '=', number)
    .returning(['file', 'channels'])
    .executeTakeFirst();
  if (!row) return;
  await changeWatches(commit, [watch], author.now, async () => {
    for (const sensor of await unusedSensors(db, watch, JSON.parse(row.channels))) {
      await db.deleteFrom('sensors').where('number', '=', sensor.number).execute();
    }
    const runs = await runsBefore(db, device, (device.last_reading_at ?? 0) + 1);
    await db
      .updateTable('placements')
      .set({ runs: runs && JSON.stringify(runs) })
      .where('number', '=', device.placement)
      .execute();
  });
  await recordChange(commit, author, {
    action: 'import_undone',
    subject: device.name,
    before: { name: row.file },
  });
}

/** Gives nothing once there is no day left. */
async function undoDay(commit: Commit, author: Author, row: ImportRow): Promise<Counts | null> {
  const { db } = commit;
  const firstPart = () =>
    db
      .selectFrom('import_parts')
      .innerJoin('placements', 'placements.number', 'placement')
      .select(['placement', 'house', 'first_at'])
      .where('import', '=', row.number)
      .orderBy('first_at')
      .limit(1)
      .executeTakeFirst();
  const part = await firstPart();
  const locked = await lockHousesOf(commit, [row.device], part ? [part.house] : []);
  const watch = deviceIn(locked, row.device);
  if (!part) {
    // The import may still be running, and have added more while we waited for the lock.
    if (await firstPart()) return { removed: 0, kept: 0 };
    await finish(commit, author, watch, row);
    return null;
  }

  const { from, to } = dayOf(part.first_at);
  const unwanted = valuesIn(
    await db
      .deleteFrom('import_parts')
      .where((eb) => eb.and({ import: row.number, placement: part.placement }))
      .where((eb) => eb.between('first_at', from, to))
      .returning(['placement', 'is_live', 'block'])
      .execute(),
  );
  const placement = { number: part.placement, house: part.house };
  const kept = await removeValues(commit, placement, unwanted, watch.device.sensors);
  return { removed: unwanted.size - kept, kept };
}

/** One that is cut short stays listed with what is left of it. */
export async function undoImport(
  runCommit: RunCommit,
  author: Author,
  row: ImportRow,
): Promise<Counts> {
  const total = { removed: 0, kept: 0 };
  for (;;) {
    const day = await runCommit((commit) => undoDay(commit, author, row));
    if (!day) return total;
    total.removed += day.removed;
    total.kept += day.kept;
    await setImmediate();
  }
}
