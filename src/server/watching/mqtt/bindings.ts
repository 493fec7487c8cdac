import { randomUUID } from 'node:crypto';
import type { NewBinding } from '../../../domain/api/connecting';
import { filtersOverlap } from '../../../domain/devices/senders';
import { closestTwin, serialKey } from '../../../domain/devices/serials';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import type { BindingsTable } from '../tables';
import { wordCommand } from './send-commands';

export interface BindingRow extends BindingsTable {
  serial: string;
  name: string;
}

export function loadBindings(db: Database): Promise<BindingRow[]> {
  return db
    .selectFrom('mqtt_bindings')
    .innerJoin('devices', 'devices.number', 'mqtt_bindings.device')
    .innerJoin('catalogue', 'catalogue.id', 'catalogue_id')
    .selectAll('mqtt_bindings')
    .select(['serial', 'name'])
    .orderBy('topic')
    .execute();
}

/** By serial, which is how an admin knows the devices of other farms. */
async function deviceWithSerial(db: Database, serial: string) {
  const devices = await db
    .selectFrom('devices')
    .innerJoin('catalogue', 'catalogue.id', 'catalogue_id')
    .select(['number', 'farm_id', 'serial'])
    .where('serial_key', '=', serialKey(serial))
    .where('archived_at', 'is', null)
    .orderBy('twin')
    .execute();
  const device = closestTwin(devices, serial);
  if (device) return device;
  throw new HttpError(
    'serial_not_in_use',
    'No farm has a device with this serial.',
    'device_serial',
  );
}

function assertTakesCommands(topic: string): void {
  if (!/[+#]/.test(topic) && wordCommand([topic], { number: 0, id: '', type: 'restart' })) return;
  const rule = 'must end in /commands, /Restart under cmnd/, or /button/restart/command';
  throw new HttpError('invalid_command_topic', `command_topic ${rule}.`, 'command_topic');
}

/** A message belongs to one device, so no two bindings may match the same topic. */
export async function addBinding({ db, touchFarm }: Commit, input: NewBinding): Promise<string> {
  const { topic, command_topic = null } = input;
  const device = await deviceWithSerial(db, input.device_serial);
  if (command_topic) assertTakesCommands(command_topic);
  const rival = (await loadBindings(db)).find((binding) => filtersOverlap(binding.topic, topic));
  if (rival) throw new HttpError('topic_taken', `${rival.topic} is bound already.`, 'topic');

  const id = randomUUID();
  await db
    .insertInto('mqtt_bindings')
    .values({ id, device: device.number, topic, command_topic, has_time: input.has_time ? 1 : 0 })
    .execute();
  touchFarm(device.farm_id);
  return id;
}

export async function removeBinding({ db }: Commit, id: string): Promise<void> {
  const removal = db.deleteFrom('mqtt_bindings').where('id', '=', id);
  const { numDeletedRows } = await removal.executeTakeFirst();
  if (numDeletedRows === 0n) throw new HttpError('not_found', 'There is no such binding.');
}
