import { deviceWindowMs } from '../../../domain/alarms/device-condition';
import { excuseSilence } from '../../../domain/alarms/watch';
import { deviceStateOf } from '../../../domain/alarms/watch-state';
import { withClockSetBack } from '../../../domain/alarms/watch-step';
import { SECOND_MS, toIso } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import { inStatements } from '../../platform/db/commit';
import { beat, followJump, hasJumped, lockHeartbeat } from '../../platform/db/heartbeat';
import { recordPassingAlarm } from './alarm-log';
import { HOUSES_A_COMMIT, moveWatches } from './move-watches';

export const HEARTBEAT_MS: number = 2 * SECOND_MS;
const BEAT_IS_LATE_MS = 3 * HEARTBEAT_MS;

const OUTAGE = { kind: 'system_error', severity: 'warning', reason: 'server_returned' } as const;

/** Gives the farms in which a device would have been called offline for as long a silence. */
async function excuseAll(context: Context, gapMs: number, setBackMs: number): Promise<Set<string>> {
  const states = context.db.selectFrom('house_states').select('house').orderBy('house');
  const houses = (await states.execute()).map(({ house }) => house);
  const farms = new Set<string>();
  for (const numbers of inStatements(houses, HOUSES_A_COMMIT)) {
    await moveWatches(context, numbers, ({ house, state, rules }, now) => {
      for (const device of rules.devices) {
        const own = deviceStateOf(state, device.number);
        if (own.firstCallAt !== null && gapMs >= deviceWindowMs(own, device))
          farms.add(house.farm_id);
      }
      if (setBackMs === 0) return excuseSilence(state, rules, now);
      // The stored end of a pause is moved only afterwards, and one that is over must not return.
      const { mode, until } = rules.mode;
      const moved = {
        ...rules,
        mode: { mode, until: mode === 'paused' && until ? until - setBackMs : until },
      };
      return excuseSilence(withClockSetBack(state, rules, setBackMs, now), moved, now);
    });
  }
  return farms;
}

/**
 * After a time with no server watching, or a clock set back, gives devices their window to return.
 * There was none if another server is beating, as a fresh beat later than `ownUntil` shows.
 */
export async function recoverFromOutage(context: Context, ownUntil: number): Promise<void> {
  const found = await context.commit(lockHeartbeat);
  const since = found?.aliveAt ?? context.clock();
  const gapMs = context.clock() - since;
  const isSetBack = gapMs < 0 && hasJumped(since, since + gapMs);
  // Servers that start together on a new database must not each leave the first beat to another.
  const isOthers = found && since > ownUntil && (isSetBack || gapMs < BEAT_IS_LATE_MS);
  if (isOthers) return;

  // Before the beat, so that a server that dies in the middle does it all again.
  const farms = await excuseAll(context, gapMs, isSetBack ? -gapMs : 0);
  await context.commit(async (commit) => {
    const last = await lockHeartbeat(commit);
    const now = context.clock();
    if (last && last.aliveAt !== since) return;
    if (last && hasJumped(since, now)) await followJump(commit, last, now);
    const outage = { ...OUTAGE, details: { silent_since: toIso(since) } };
    for (const farmId of farms) await recordPassingAlarm(commit, farmId, outage, now);
    await beat(commit.db, now);
  });
}
