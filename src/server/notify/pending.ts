/** Reads what the planner needs to know about one farm. */
import type { Selectable } from 'kysely';
import { isLimitAlarm, LIMIT_ALARMS } from '../../domain/alarms/kinds';
import type { SensorState, WatchState } from '../../domain/alarms/watch-state';
import type { Alert } from '../../domain/api/alerts';
import type { Notice } from '../../domain/notify/decide';
import { GROUP_WAIT_MS, overdueOf, type Silences } from '../../domain/notify/plan';
import { alertsById } from '../alarms/alerts';
import { loadWatches } from '../alarms/watches';
import type { Database } from '../db/tables';
import { devicesByNumber } from '../devices/devices';
import type { NoticesTable } from './tables';

const MOST_A_COMMIT = 500;

export interface PendingNotice extends Notice {
  row: Selectable<NoticesTable>;
  /** The newest word from the sensor that a limit alarm is about. */
  latest: SensorState | undefined;
}

function latestOf({ alert_type }: Alert, watch: string | null): SensorState | undefined {
  if (!watch || !isLimitAlarm(alert_type)) return undefined;
  const state: WatchState = JSON.parse(watch);
  return state.sensors[LIMIT_ALARMS[alert_type].metric];
}

/** Those that are due, and those that soon will be and might join them. Oldest first. */
export async function pendingNotices(
  db: Database,
  farmId: string,
  now: number,
): Promise<PendingNotice[]> {
  const rows = await db
    .selectFrom('notices')
    .innerJoin('alarms', 'alarms.id', 'notices.alarm_id')
    .leftJoin('device_states', 'device_states.device', 'alarms.device')
    .selectAll('notices')
    .select((eb) => [
      'soundings',
      'watch',
      eb
        .selectFrom('notices as earlier')
        .select('earlier.message_id')
        .whereRef('earlier.alarm_id', '=', 'notices.alarm_id')
        .whereRef('earlier.listener', '=', 'notices.listener')
        .where('earlier.message_id', 'is not', null)
        .limit(1)
        .as('told'),
    ])
    .where('notices.farm_id', '=', farmId)
    .where('notices.due_at', '<=', now + GROUP_WAIT_MS)
    .orderBy('notices.due_at')
    .orderBy('notices.number')
    .limit(MOST_A_COMMIT)
    .execute();
  const alerts = await alertsById(
    db,
    rows.map((row) => row.alarm_id),
  );

  return rows
    .sort((a, b) => a.number - b.number)
    .flatMap(({ soundings, watch, told, ...row }) => {
      const alert = alerts.get(row.alarm_id);
      if (!alert) return [];
      const standing = { isOvertaken: soundings !== row.sounding, wasTold: told !== null };
      const latest = latestOf(alert, watch);
      return [{ row, event: row.event, createdAt: row.created_at, alert, latest, ...standing }];
    });
}

export async function loadSilences(db: Database, farmId: string, now: number): Promise<Silences> {
  const soonDue = await db
    .selectFrom('devices')
    .innerJoin('device_states', 'device', 'number')
    .select('number')
    .where('farm_id', '=', farmId)
    .where('archived_at', 'is', null)
    .where('due_at', '<=', now + GROUP_WAIT_MS)
    .orderBy('due_at')
    .limit(MOST_A_COMMIT)
    .execute();
  const watches = await loadWatches(
    db,
    await devicesByNumber(
      db,
      soonDue.map(({ number }) => number),
    ),
  );
  const offline = await db
    .selectFrom('alarms')
    .innerJoin('devices', 'devices.number', 'alarms.device')
    .select(['device_id', 'raised_at'])
    .where('alarms.farm_id', '=', farmId)
    .where('kind', '=', 'device_offline')
    .where('resolved_at', 'is', null)
    .execute();
  const overdue = watches.flatMap(({ device: { device_id }, state, rules }) => {
    const times = overdueOf(state, rules, now);
    return times ? [{ ...times, device_id }] : [];
  });
  return { overdue, offline };
}
