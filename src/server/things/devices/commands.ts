import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import type { Command } from '../../../domain/api/devices';
import type { CommandType, Receipt } from '../../../domain/api/ingest';
import { COMMAND_LIFE_MS, commandState } from '../../../domain/devices/devices';
import { toIso } from '../../../domain/time/durations';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../houses/device-rows';
import { lockDevice } from '../houses/watches';
import type { CommandsTable } from '../tables';

const LISTED_COMMANDS = 10;

function toCommand(row: Selectable<CommandsTable>, now: number): Command {
  return {
    id: row.id,
    type: row.type,
    state: commandState(row.delivered_at !== null, row.expires_at, now),
    queued_at: toIso(row.queued_at),
    expires_at: toIso(row.expires_at),
    delivered_at: toIso(row.delivered_at),
  };
}

function updateQueued(db: Database, device: number, now: number) {
  return db
    .updateTable('commands')
    .where('device', '=', device)
    .where('delivered_at', 'is', null)
    .where('expires_at', '>', now);
}

async function markQueuedUntil(db: Database, device: number, until: number | null): Promise<void> {
  const state = db.updateTable('devices').where('number', '=', device);
  await state.set({ commands_until: until }).execute();
}

/** Asking again for what still waits renews it, so that an impatient hand restarts a device once. */
export async function queueCommand(
  commit: Commit,
  number: number,
  type: CommandType,
  now: number,
): Promise<Command> {
  const { db } = commit;
  const { device } = await lockDevice(commit, number);
  const times = { queued_at: now, expires_at: now + COMMAND_LIFE_MS };
  const renewal = updateQueued(db, number, now).where('type', '=', type).set(times);
  const fresh = { id: randomUUID(), device: number, type, ...times };
  const row =
    (await renewal.returningAll().executeTakeFirst()) ??
    (await db.insertInto('commands').values(fresh).returningAll().executeTakeFirstOrThrow());
  await markQueuedUntil(db, number, times.expires_at);
  commit.touchFarm(device.farm_id);
  return toCommand(row, now);
}

/**
 * Claims what waits for a locked device, oldest first, so call it only when the result will reach
 * the device. With nothing queued it makes no query.
 */
export async function handOverCommands(
  { db, touchFarm }: Commit,
  device: DeviceRow,
  now: number,
): Promise<Receipt['commands']> {
  if (device.commands_until === null || device.commands_until <= now) return [];
  const rows = await updateQueued(db, device.number, now)
    .set({ delivered_at: now })
    .returning(['number', 'id', 'type'])
    .execute();
  await markQueuedUntil(db, device.number, null);
  device.commands_until = null;
  touchFarm(device.farm_id);
  return rows.sort((a, b) => a.number - b.number).map(({ id, type }) => ({ id, type }));
}

interface WaitingCommand
  extends Pick<Selectable<CommandsTable>, 'number' | 'id' | 'type' | 'device'> {
  farm_id: string;
}

/** Of all devices, oldest first, for a transport that need not wait for a reading. */
export function waitingCommands(db: Database, now: number): Promise<WaitingCommand[]> {
  return db
    .selectFrom('commands')
    .innerJoin('devices', 'devices.number', 'commands.device')
    .select(['commands.number', 'commands.id', 'type', 'device', 'farm_id'])
    .where('commands_until', '>', now)
    .where('delivered_at', 'is', null)
    .where('expires_at', '>', now)
    .orderBy('commands.number')
    .execute();
}

/** Says whether it was still waiting, and so is the caller's to deliver. */
export async function claimCommand(
  { db, touchFarm }: Commit,
  { number, device, farm_id }: WaitingCommand,
  now: number,
): Promise<boolean> {
  const claim = updateQueued(db, device, now).where('number', '=', number);
  const { numUpdatedRows } = await claim.set({ delivered_at: now }).executeTakeFirst();
  touchFarm(farm_id);
  return numUpdatedRows > 0;
}

export async function expireCommands(db: Database, device: number, now: number): Promise<void> {
  await updateQueued(db, device, now).set({ expires_at: now }).execute();
  await markQueuedUntil(db, device, null);
}

/** Newest first. */
export async function listCommands(db: Database, device: number, now: number): Promise<Command[]> {
  const rows = await db
    .selectFrom('commands')
    .selectAll()
    .where('device', '=', device)
    .orderBy('number', 'desc')
    .limit(LISTED_COMMANDS)
    .execute();
  return rows.map((row) => toCommand(row, now));
}
