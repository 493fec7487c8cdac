/** Gives each farm that has something to decide its turn, those with a new critical alarm first. */

import { setImmediate } from 'node:timers/promises';
import { MINUTE_MS, SECOND_MS } from '../../../../domain/time/durations';
import type { Database } from '../../../platform/db/tables';
import type { NotifyContext } from '../channels/config';
import { selectUnanswered } from '../notices/notices';
import { isUrgent } from '../notices/pending';
import { dispatch } from './dispatch';

/** After so much work, what has been decided is sent, and a new alarm can go to the front. */
const SLICE_MS = 100;
const STUCK_REST_MS = 5 * SECOND_MS;
/** Not all that changes who is told says so: an admin approves or enables an account. */
const SWEEP_EVERY_MS = MINUTE_MS;

/** Settles when each farm has had a turn. Throws, after that, while any alarm cannot be decided. */
type Dispatcher = (sendDecided: () => Promise<void>) => Promise<void>;

/** Each farm with the number of its newest urgent alarm, or 0. The longest waiting come first. */
async function dueFarms(db: Database, now: number): Promise<Map<string, number>> {
  const notices = await db
    .selectFrom('notices')
    .innerJoin('alarms', 'alarms.id', 'alarm_id')
    .select((eb) => [
      'notices.farm_id',
      eb.fn.max(eb.case().when(isUrgent(eb)).then(eb.ref('alarms.number')).end()).as('urgent'),
      eb.fn.min('due_at').as('since'),
    ])
    .where('due_at', '<=', now)
    .groupBy('notices.farm_id')
    .orderBy('since')
    .execute();
  const escalations = await db
    .selectFrom('escalations')
    .innerJoin('alarms', 'alarms.id', 'alarm_id')
    .select(['escalations.farm_id', 'number', 'severity'])
    .where('due_at', '<=', now)
    .orderBy('due_at')
    .execute();
  const farms = new Map(notices.map(({ farm_id, urgent }) => [farm_id, urgent ?? 0]));
  for (const { farm_id, number, severity } of escalations) {
    farms.set(farm_id, Math.max(farms.get(farm_id) ?? 0, severity === 'critical' ? number : 0));
  }
  return farms;
}

async function dueAlarms(db: Database, farmId: string, now: number): Promise<string[]> {
  const due = (table: 'notices' | 'escalations') =>
    db
      .selectFrom(table)
      .select('alarm_id')
      .where('farm_id', '=', farmId)
      .where('due_at', '<=', now);
  const rows = await due('notices').union(due('escalations')).execute();
  return rows.map(({ alarm_id }) => alarm_id);
}

function putOff({ commit }: NotifyContext, alarmId: string, now: number): Promise<void> {
  return commit(async ({ db }) => {
    for (const table of ['notices', 'escalations'] as const) {
      const rest = db.updateTable(table).set({ due_at: now + STUCK_REST_MS });
      await rest.where('alarm_id', '=', alarmId).where('due_at', '<=', now).execute();
    }
  });
}

export function createDispatcher(context: NotifyContext): Dispatcher {
  const { db, clock } = context;
  let sweptAt = clock();
  let stuck: { error: unknown; at: number } | null = null;

  /** When the farm as a whole fails, its alarms go one by one, so that a bad one costs no other. */
  async function takeTurn(farmId: string, errors: unknown[]): Promise<void> {
    try {
      await dispatch(context, { farmId });
    } catch (farmError) {
      errors.push(farmError);
      for (const alarmId of await dueAlarms(db, farmId, clock())) {
        try {
          await dispatch(context, { farmId, alarmId });
        } catch (error) {
          await putOff(context, alarmId, clock()).then(
            () => {
              stuck = { error, at: clock() };
            },
            (cause: unknown) => errors.push(cause),
          );
        }
        await setImmediate();
      }
    }
  }

  async function sweptFarms(): Promise<string[]> {
    if (Math.abs(clock() - sweptAt) < SWEEP_EVERY_MS) return [];
    sweptAt = clock();
    const rows = await selectUnanswered(db).select('farm_id').distinct().execute();
    return rows.map(({ farm_id }) => farm_id);
  }

  return async (sendDecided) => {
    const errors: unknown[] = [];
    const swept = await sweptFarms();
    // A farm gets a second turn in one pass only for a newer urgent alarm.
    const served = new Map<string, number>();
    for (let isDone = false; !isDone; ) {
      const farms = await dueFarms(db, clock());
      for (const farmId of swept) farms.set(farmId, farms.get(farmId) ?? 0);
      const waiting = [...farms]
        .filter(([farmId, urgent]) => urgent > (served.get(farmId) ?? -1))
        .sort(([, a], [, b]) => Math.sign(b) - Math.sign(a));
      const sliceEnd = performance.now() + SLICE_MS;
      isDone = true;
      for (const [farmId, urgent] of waiting) {
        isDone = performance.now() < sliceEnd;
        if (!isDone) break;
        served.set(farmId, urgent);
        await takeTurn(farmId, errors).catch((error: unknown) => errors.push(error));
        // SQLite answers without ever yielding, so readings and requests are let in here.
        await setImmediate();
      }
      await sendDecided();
    }
    if (stuck && Math.abs(clock() - stuck.at) < STUCK_REST_MS) errors.push(stuck.error);
    if (errors.length > 0) throw errors[0];
  };
}
