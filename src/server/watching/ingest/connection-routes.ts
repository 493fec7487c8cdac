import { idParamsSchema } from '../../../domain/api/common';
import {
  type ConnectionChange,
  connectionChangeSchema,
  connectionSchema,
  type DeviceConnection,
  heardMessagesSchema,
  lorawanKeySchema,
} from '../../../domain/api/connecting';
import { readEui } from '../../../domain/devices/senders';
import { type ByMetric, byMetric, METRICS } from '../../../domain/metrics/metrics';
import type { Snapshot } from '../../../domain/people/changes';
import { type Author, authorOf, recordChange } from '../../people/audit/change-log';
import type { Commit } from '../../platform/db/commit';
import type { Api } from '../../platform/http/api';
import { HttpError } from '../../platform/http/http-error';
import { type DeviceRow, findDevice } from '../../things/houses/device-rows';
import { chooseForMetric, formerUseOf, updateSensor } from '../../things/houses/sensors';
import {
  changeWatches,
  loadDevice,
  lockDevice,
  type WatchedDevice,
} from '../../things/houses/watches';
import { isNotUnderstood, watchMessages } from './heard-messages';
import type { IngestContext } from './intake';
import { listNumbers, mapNumber } from './known-names';
import { replaceLorawanKey } from './lorawan-webhook';

/** Of each metric's first sensor. */
function offsetsOf({ sensors }: WatchedDevice): ByMetric<number> {
  return byMetric((metric) => sensors.find(({ channel }) => channel === metric)?.calibration ?? 0);
}

async function describeConnection(
  { db, mqtt }: IngestContext,
  device: DeviceRow,
): Promise<DeviceConnection> {
  const [webhook, bindings] = await Promise.all([
    db
      .selectFrom('lorawan_keys')
      .selectAll()
      .where('farm_id', '=', device.farm_id)
      .executeTakeFirst(),
    db.selectFrom('mqtt_bindings').select('topic').where('device', '=', device.number).execute(),
  ]);
  const { device: watched } = await loadDevice(db, device);
  const numbers = await listNumbers(db, device.number);
  const isOpen = numbers.some(({ metric }) => metric === null);
  return {
    numbers,
    not_understood:
      isOpen && (device.last_reading_at === null || (await isNotUnderstood(db, device))),
    eui: device.eui,
    offsets: offsetsOf(watched),
    several: METRICS.filter(
      (metric) => watched.sensors.filter((each) => each.metric === metric).length > 1,
    ),
    mqtt_port: mqtt.port,
    mqtt_tls: mqtt.hasTls,
    topics: bindings.map(({ topic }) => topic).sort(),
    has_lorawan_key: webhook !== undefined,
    unknown_eui: webhook?.unknown_eui ?? null,
  };
}

async function assignEui({ db }: Commit, device: DeviceRow, eui: string): Promise<void> {
  const holder = await db
    .selectFrom('devices')
    .select('name')
    .where('farm_id', '=', device.farm_id)
    .where('eui', '=', eui)
    .where('number', '!=', device.number)
    .executeTakeFirst();
  if (holder) throw new HttpError('eui_taken', `${holder.name} already has this EUI.`, 'eui');
  await db
    .updateTable('lorawan_keys')
    .set({ unknown_eui: null })
    .where('farm_id', '=', device.farm_id)
    .where('unknown_eui', '=', eui)
    .execute();
}

function snapshotOf(eui: string | null, offsets: ByMetric<number>): Snapshot {
  return {
    eui,
    temperatureOffset: offsets.temperature,
    humidityOffset: offsets.humidity,
    co2Offset: offsets.co2,
    ammoniaOffset: offsets.ammonia,
  };
}

/** The sensor comes with the next message. One that is fed no more is turned off, or it would fail. */
async function changeMapping(
  commit: Commit,
  number: number,
  mapping: NonNullable<ConnectionChange['mapping']>,
  author: Author,
): Promise<void> {
  const watch = await lockDevice(commit, number);
  const { key, metric } = mapping;
  const before = await mapNumber(commit.db, number, mapping);
  if (before === metric) return;
  await changeWatches(commit, [watch], author.now, async () => {
    for (const sensor of watch.device.sensors) {
      if (sensor.key !== key && sensor.key !== `${sensor.origin} ${key}`) continue;
      if (sensor.metric === before) await updateSensor(commit.db, sensor, { use: 'off' });
      const isBack = sensor.metric === metric && sensor.use === 'off';
      if (isBack) await updateSensor(commit.db, sensor, { use: formerUseOf(sensor) });
    }
  });
  await recordChange(commit, author, {
    action: 'sensor_changed',
    subject: `${watch.device.name}, ${key}`,
    before: { kind: before },
    after: { kind: metric },
  });
}

/** Fields and metrics that are not named stay. Offsets hold from now: stored readings keep theirs. */
async function changeConnection(
  commit: Commit,
  number: number,
  change: ConnectionChange,
  author: Author,
): Promise<void> {
  if (change.mapping) await changeMapping(commit, number, change.mapping, author);
  const { device } = await lockDevice(commit, number);
  const eui = change.eui === undefined ? device.eui : readEui(change.eui ?? '');
  if (eui) await assignEui(commit, device, eui);
  const earlier = offsetsOf(device);
  const offsets = { ...earlier, ...change.offsets };
  for (const metric of METRICS.filter((each) => offsets[each] !== earlier[each])) {
    await chooseForMetric(commit.db, device, metric, { calibration: offsets[metric] });
  }
  await commit.db.updateTable('devices').set({ eui }).where('number', '=', number).execute();
  await recordChange(commit, author, {
    action: 'connection_changed',
    subject: device.name,
    before: snapshotOf(device.eui, earlier),
    after: snapshotOf(eui, offsets),
  });
  commit.touchFarm(device.farm_id);
}

export function connectionRoutes(api: Api, context: IngestContext): void {
  const config = { allow: ['user'], role: 'manager' } as const;
  const { db, commit } = context;

  api.get(
    '/devices/:id/connection',
    {
      config,
      schema: {
        summary: "A device's EUI and offsets, and the ways in that are open to it",
        params: idParamsSchema,
        response: { 200: connectionSchema },
      },
    },
    async ({ caller, params }) =>
      describeConnection(context, await findDevice(db, caller, params.id)),
  );

  api.put(
    '/devices/:id/connection',
    {
      config,
      schema: {
        summary: "Set a device's LoRaWAN EUI or its offsets, or map one of its numbers",
        params: idParamsSchema,
        body: connectionChangeSchema,
        response: { 200: connectionSchema },
      },
    },
    async ({ caller, params, body }) => {
      const { number } = await findDevice(db, caller, params.id);
      const author = authorOf(caller, context.clock());
      await commit((work) => changeConnection(work, number, body, author));
      return describeConnection(context, await findDevice(db, caller, params.id));
    },
  );

  api.get(
    '/devices/:id/messages',
    {
      config,
      schema: {
        summary: "The device's last messages, with what was understood, newest first",
        description:
          'Faulty ones are always kept, and all others for a minute or two after this call.',
        params: idParamsSchema,
        response: { 200: heardMessagesSchema },
      },
    },
    async ({ caller, params }) => ({
      messages: await watchMessages(context, await findDevice(db, caller, params.id)),
    }),
  );

  api.post(
    '/lorawan/key',
    {
      config,
      schema: {
        summary: "Make the farm's LoRaWAN webhook key, replacing the old one",
        response: { 200: lorawanKeySchema },
      },
    },
    ({ caller }) =>
      commit(async (work) => {
        await recordChange(work, authorOf(caller, context.clock()), { action: 'lorawan_key_made' });
        return { key: await replaceLorawanKey(work, caller.farmId) };
      }),
  );
}
