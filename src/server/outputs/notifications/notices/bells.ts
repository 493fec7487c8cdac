/**
 * A bell is caught up when its user looks at it, marks it or changes their settings. So it costs a
 * reading and an alarm nothing, and there is no queue for one bell to block.
 */

import type { Alert } from '../../../../domain/api/alerts';
import type { BellReadState, DeliverySettings } from '../../../../domain/api/notifications';
import {
  SOUNDED_AGAIN_REASONS,
  type SoundedAgainReason,
} from '../../../../domain/codes/alarm-kinds';
import {
  type BellLog,
  catchUp,
  EMPTY_LOG,
  type Sounding,
  withReadState,
} from '../../../../domain/notifications/bell-log';
import { type Commit, inStatements } from '../../../platform/db/commit';
import type { Database } from '../../../platform/db/tables';
import { alertsById } from '../../../watching/alarms/alerts';

/** Far more than a bell has rows, since an outage below the user's threshold gives none. */
const MAX_RECENT_ALARMS = 500;

export interface BellKey {
  user_id: string;
  farm_id: string;
}

interface StoredBell {
  log: BellLog;
  /** The numbers of the recent alarms that it has met. On PostgreSQL they arrive in any order. */
  met: number[];
}

export interface CaughtUpBell extends StoredBell {
  alerts: ReadonlyMap<string, Alert>;
  now: number;
  hasChanged: boolean;
}

const UNOPENED: StoredBell = { log: EMPTY_LOG, met: [] };

/** In the order of `ids`, and read or not as this user has them. */
async function loadAlerts(db: Database, userId: string, ids: readonly string[]) {
  const alerts = new Map<string, Alert>();
  for (const batch of inStatements(ids)) {
    const found = await alertsById(db, batch);
    const reads = await db
      .selectFrom('alarm_reads')
      .select('alarm_id')
      .where('user_id', '=', userId)
      .where('alarm_id', 'in', batch)
      .execute();
    const read = new Set(reads.map(({ alarm_id }) => alarm_id));
    for (const id of batch) {
      const alert = found.get(id);
      if (alert) alerts.set(id, { ...alert, is_read: read.has(id) });
    }
  }
  return alerts;
}

async function loadSoundings(db: Database, alerts: ReadonlyMap<string, Alert>) {
  const soundings = new Map<string, Sounding[]>();
  const ids = [...alerts.values()].filter((alert) => alert.sounded_again).map(({ id }) => id);
  for (const batch of inStatements(ids)) {
    const events = await db
      .selectFrom('alarm_events')
      .select(['alarm_id', 'type as event', 'at'])
      .where('alarm_id', 'in', batch)
      .where('type', 'in', SOUNDED_AGAIN_REASONS)
      .$narrowType<{ event: SoundedAgainReason }>()
      .orderBy('number')
      .execute();
    for (const { alarm_id, ...sounding } of events) {
      soundings.set(alarm_id, [...(soundings.get(alarm_id) ?? []), sounding]);
    }
  }
  return soundings;
}

/** The bell as it would be if it were saved now. It writes nothing. */
export async function readBell(
  db: Database,
  key: BellKey,
  settings: DeliverySettings,
  clock: () => number,
): Promise<CaughtUpBell> {
  const row = await db
    .selectFrom('bells')
    .select('state')
    .where((eb) => eb.and(key))
    .executeTakeFirst();
  const stored: StoredBell = row ? JSON.parse(row.state) : UNOPENED;

  const alarms = db
    .selectFrom('alarms')
    .select(['id', 'number'])
    .where('farm_id', '=', key.farm_id);
  // Open ones first, so that none is new to the log and yet missing from `met`.
  const open = await alarms.where('resolved_at', 'is', null).execute();
  const recent = await alarms.orderBy('number', 'desc').limit(MAX_RECENT_ALARMS).execute();
  const met = new Set(stored.met);
  const newIds = [...open, ...recent.filter(({ number }) => !met.has(number))]
    .sort((a, b) => a.number - b.number)
    .map(({ id }) => id);
  const named = stored.log.entries.map(({ alarmId }) => alarmId);
  const ids = new Set([...Object.keys(stored.log.open), ...newIds, ...named]);
  const alerts = await loadAlerts(db, key.user_id, [...ids]);
  const soundings = await loadSoundings(db, alerts);

  const now = clock();
  const log = catchUp(stored.log, { alerts, newIds, soundings, settings, now });
  const bell = { log, met: recent.map(({ number }) => number) };
  const before = { ...stored, log: { ...stored.log, caughtUpAt: now } };
  return { ...bell, alerts, now, hasChanged: JSON.stringify(bell) !== JSON.stringify(before) };
}

/** Makes changes to one bell take turns. Settings that are loaded after it cannot be outdated. */
export async function lockBell({ db }: Commit, key: BellKey): Promise<void> {
  await db
    .insertInto('bells')
    .values({ ...key, state: JSON.stringify(UNOPENED) })
    .onConflict((conflict) => conflict.columns(['user_id', 'farm_id']).doUpdateSet(key))
    .execute();
}

/** Saves a locked bell. New marks wake the user's other browsers. */
export async function saveBell(
  commit: Commit,
  key: BellKey,
  { log: unmarked, met, alerts }: CaughtUpBell,
  marks: BellReadState = {},
): Promise<void> {
  const log = withReadState(unmarked, marks);
  if (JSON.stringify(log) !== JSON.stringify(unmarked)) commit.touchFarm(key.farm_id);
  await commit.db
    .updateTable('bells')
    .set({ state: JSON.stringify({ log, met } satisfies StoredBell) })
    .where((eb) => eb.and(key))
    .execute();

  // An alarm's first row and its sensor alert are read together.
  const reads = log.entries
    .filter(
      ({ event, isRead, alarmId }) => event === 'raised' && isRead && !alerts.get(alarmId)?.is_read,
    )
    .map(({ alarmId }) => ({ alarm_id: alarmId, user_id: key.user_id }));
  if (reads.length === 0) return;
  await commit.db
    .insertInto('alarm_reads')
    .values(reads)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Writes down the past in each of the user's farms, by settings that are about to change. */
export async function settleBells(
  commit: Commit,
  userId: string,
  settings: DeliverySettings,
  now: number,
): Promise<void> {
  const keys = await commit.db
    .selectFrom('memberships')
    .select(['user_id', 'farm_id'])
    .where('user_id', '=', userId)
    // Of an organisation's many farms, only those whose bell they have opened.
    .union(
      commit.db.selectFrom('bells').select(['user_id', 'farm_id']).where('user_id', '=', userId),
    )
    .orderBy('farm_id')
    .execute();
  for (const key of keys) {
    await lockBell(commit, key);
    await saveBell(commit, key, await readBell(commit.db, key, settings, () => now));
  }
}

export async function forgetBell({ db }: Commit, farm_id: string, user_id: string): Promise<void> {
  await db
    .deleteFrom('bells')
    .where((eb) => eb.and({ farm_id, user_id }))
    .execute();
}
