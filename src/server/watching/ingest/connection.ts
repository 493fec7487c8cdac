import type { ConnectionChange, DeviceConnection } from '../../../domain/api/connecting';
import { readEui } from '../../../domain/devices/senders';
import type { Offsets } from '../../../domain/metrics/faults';
import { byMetric } from '../../../domain/metrics/metrics';
import type { Snapshot } from '../../../domain/people/changes';
import { type Author, recordChange } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import { Refusal } from '../../platform/http/http-error';
import type { DeviceRow } from '../../things/devices/devices';
import { lockWatch } from '../../things/devices/watches';
import type { IngestContext } from './intake';

export async function describeConnection(
  { db, mqtt }: IngestContext,
  device: DeviceRow,
): Promise<DeviceConnection> {
  const offsets: Offsets = JSON.parse(device.offsets ?? '{}');
  const [webhook, bindings] = await Promise.all([
    db
      .selectFrom('lorawan_keys')
      .selectAll()
      .where('farm_id', '=', device.farm_id)
      .executeTakeFirst(),
    db.selectFrom('mqtt_bindings').select('topic').where('device', '=', device.number).execute(),
  ]);
  return {
    eui: device.eui,
    offsets: byMetric((metric) => offsets[metric] ?? 0),
    mqtt_port: mqtt.port,
    topics: bindings.map(({ topic }) => topic).sort(),
    has_lorawan_key: webhook !== undefined,
    unknown_eui: webhook?.unknown_eui ?? null,
  };
}

async function claimEui({ db }: Commit, device: DeviceRow, eui: string): Promise<void> {
  const holder = await db
    .selectFrom('devices')
    .select('name')
    .where('farm_id', '=', device.farm_id)
    .where('eui', '=', eui)
    .where('number', '!=', device.number)
    .executeTakeFirst();
  if (holder) throw new Refusal('eui_taken', `${holder.name} already has this EUI.`, 'eui');
  await db
    .updateTable('lorawan_keys')
    .set({ unknown_eui: null })
    .where('farm_id', '=', device.farm_id)
    .where('unknown_eui', '=', eui)
    .execute();
}

function snapshotOf(eui: string | null, offsets: Offsets): Snapshot {
  return {
    eui,
    temperatureOffset: offsets.temperature ?? 0,
    humidityOffset: offsets.humidity ?? 0,
    co2Offset: offsets.co2 ?? 0,
    ammoniaOffset: offsets.ammonia ?? 0,
  };
}

/** Fields and metrics that are not named stay. Offsets hold from now: stored readings keep theirs. */
export async function changeConnection(
  commit: Commit,
  number: number,
  change: ConnectionChange,
  author: Author,
): Promise<void> {
  const { device } = await lockWatch(commit, number);
  const eui = change.eui === undefined ? device.eui : readEui(change.eui ?? '');
  if (eui) await claimEui(commit, device, eui);
  const earlier: Offsets = JSON.parse(device.offsets ?? '{}');
  const offsets: Offsets = { ...earlier, ...change.offsets };
  const hasOffsets = Object.values(offsets).some((offset) => offset !== 0);
  await commit.db
    .updateTable('devices')
    .set({ eui, offsets: hasOffsets ? JSON.stringify(offsets) : null })
    .where('number', '=', number)
    .execute();
  await recordChange(commit, author, {
    action: 'connection_changed',
    subject: device.name,
    before: snapshotOf(device.eui, earlier),
    after: snapshotOf(eui, offsets),
  });
  commit.touchFarm(device.farm_id);
}
