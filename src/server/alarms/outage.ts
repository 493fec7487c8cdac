import { deviceWindowMs } from '../../domain/alarms/device-condition';
import { excuseSilence } from '../../domain/alarms/watch';
import { SECOND_MS, toIso } from '../../domain/time';
import { type Commit, inStatements } from '../db/commit';
import type { Database } from '../db/tables';
import { recordPassingAlarm } from './alarm-log';
import { lockWatches, saveWatch } from './watches';

export const HEARTBEAT_MS: number = 2 * SECOND_MS;
const BEAT_IS_LATE_MS = 3 * HEARTBEAT_MS;

/** Notes that a server was watching at this time. */
export async function beat(db: Database, now: number): Promise<void> {
  await db
    .insertInto('heartbeat')
    .values({ id: 1, alive_at: now })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ alive_at: now }))
    .execute();
}

/**
 * After a time with no server watching, gives devices their window to return. A farm is told of
 * the outage if one of its devices would have been called offline for as long a silence.
 * There was none if another server is beating, as a fresh beat later than `ownUntil` shows.
 */
export async function recoverFromOutage(
  commit: Commit,
  clock: () => number,
  ownUntil: number,
): Promise<void> {
  const heartbeat = commit.db.selectFrom('heartbeat').select('alive_at');
  const locked = commit.engine === 'postgres' ? heartbeat.forUpdate() : heartbeat;
  const lastBeat = await locked.executeTakeFirst();
  const now = clock();
  const since = lastBeat?.alive_at ?? now;
  if (lastBeat && since > ownUntil && now - since < BEAT_IS_LATE_MS) return;

  const states = await commit.db
    .selectFrom('device_states')
    .select('device')
    .orderBy('device')
    .execute();

  const farmsToTell = new Set<string>();
  for (const numbers of inStatements(states.map(({ device }) => device))) {
    for (const watch of await lockWatches(commit, numbers)) {
      const { device, state, rules } = watch;
      if (state.firstCallAt === null) continue;
      if (now - since >= deviceWindowMs(state, rules)) farmsToTell.add(device.farm_id);
      await saveWatch(commit, watch, excuseSilence(state, rules, now), now);
    }
  }
  const details = { silent_since: toIso(since) };
  const outage = {
    kind: 'system_error',
    severity: 'warning',
    details,
    reason: 'server_returned',
  } as const;
  for (const farmId of farmsToTell) await recordPassingAlarm(commit, farmId, outage, now);
  await beat(commit.db, now);
}
