import type { AlarmDetails, Alert } from '../../../domain/api/alerts';
import { SENSOR_CODES } from '../../../domain/metrics/metrics';
import { toIso } from '../../../domain/time/durations';
import { alarmMessage } from '../../../i18n/alarm-text';
import { serverI18n } from '../../../i18n/server-i18n';
import type { Caller, Scope } from '../../people/access/caller';
import type { Commit } from '../../platform/db/commit';
import { prepared } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import type { AlarmRow } from '../tables';

interface AlertRow extends AlarmRow {
  device_id: string | null;
  device_name: string | null;
  house_id: string | null;
  house_name: string | null;
  read_by: string | null;
}

interface AlertFilter {
  id?: string;
  device?: number;
  house?: number;
  onlyOpen?: boolean;
  limit?: number;
}

export function alertNotFound(): HttpError {
  return new HttpError('not_found', 'There is no such alert in this farm.');
}

function toAlert(row: AlertRow, isForPartner = false): Alert {
  const details: AlarmDetails = JSON.parse(row.details);
  const { id, device_id, device_name, severity, value, threshold, resolved_reason } = row;
  const timestamp = toIso(row.raised_at);
  const { house_id, house_name } = row;
  const sensors: Alert['sensors'] = JSON.parse(row.sensors);
  const facts = {
    alert_type: row.kind,
    house_name,
    device_name,
    sensors,
    value,
    threshold,
    details,
    timestamp,
  };
  const issues = details.sensors?.map(({ metric, code }) => `${SENSOR_CODES[metric]}: ${code}`);
  return {
    id,
    house_id,
    device_id,
    ...facts,
    severity,
    is_read: row.read_by !== null,
    message: alarmMessage(serverI18n('en'), facts),
    issues: JSON.stringify(issues ?? []),
    error_details: row.details === '{}' ? null : row.details,
    resolved_at: toIso(row.resolved_at),
    resolved_reason,
    acknowledged_at: toIso(row.acknowledged_at),
    // A partner's page is not told people's names, or what they wrote.
    acknowledged_by: isForPartner ? null : row.acknowledged_by,
    acknowledged_note: isForPartner ? null : row.acknowledged_note,
    sounded_at: toIso(row.sounded_again_at ?? row.raised_at),
    sounded_again: row.sounded_again,
  };
}

/** Reading an alert is each user's own affair. A token has read none. */
function selectAlerts(db: Database, { farmId, houses }: Scope, userId: string) {
  const alerts = db
    .selectFrom('alarms')
    .leftJoin('alarm_reads', (join) =>
      join.onRef('alarm_id', '=', 'alarms.id').on('user_id', '=', userId),
    )
    .where('alarms.farm_id', '=', farmId);
  return houses ? alerts.where('house', 'in', houses) : alerts;
}

const NAMES = [
  'device_id',
  'devices.name as device_name',
  'houses.id as house_id',
  'houses.name as house_name',
] as const;

function readerOf(caller: Caller): string {
  return caller.kind === 'user' ? caller.user.id : '';
}

/** Newest first. */
export async function listAlerts(
  db: Database,
  caller: Caller,
  filter: AlertFilter,
): Promise<Alert[]> {
  let query = selectAlerts(db, caller, readerOf(caller))
    .leftJoin('devices', 'devices.number', 'alarms.device')
    .leftJoin('houses', 'houses.number', 'alarms.house')
    .selectAll('alarms')
    .select([...NAMES, 'user_id as read_by'])
    .orderBy('alarms.number', 'desc');
  if (filter.id !== undefined) query = query.where('alarms.id', '=', filter.id);
  if (filter.device !== undefined) query = query.where('device', '=', filter.device);
  if (filter.house !== undefined) query = query.where('house', '=', filter.house);
  if (filter.onlyOpen) query = query.where('resolved_at', 'is', null);
  if (filter.limit) query = query.limit(filter.limit);
  return (await query.execute()).map((row) => toAlert(row, caller.kind === 'embed'));
}

function selectNamed(db: Database) {
  return db
    .selectFrom('alarms')
    .leftJoin('devices', 'devices.number', 'alarms.device')
    .leftJoin('houses', 'houses.number', 'alarms.house')
    .selectAll('alarms')
    .select(NAMES);
}

const openOfFarm = prepared((db) =>
  selectNamed(db)
    .leftJoin('alarm_reads', (join) =>
      join.onRef('alarm_id', '=', 'alarms.id').on('user_id', '=', 'user'),
    )
    .select('user_id as read_by')
    .where('alarms.farm_id', '=', 'farm')
    .where('resolved_at', 'is', null)
    .orderBy('alarms.number', 'desc')
    .compile(),
);

/** For messages, which have no caller. */
export async function alertsById(
  db: Database,
  ids: readonly string[],
): Promise<Map<string, Alert>> {
  if (ids.length === 0) return new Map();
  const rows = await selectNamed(db).where('alarms.id', 'in', ids).execute();
  return new Map(rows.map((row) => [row.id, toAlert({ ...row, read_by: null })]));
}

/** Newest first. With a scope alone they are as nobody has read them, for all its callers to share. */
export async function openAlertsOf(db: Database, asker: Caller | Scope): Promise<Alert[]> {
  const caller = 'kind' in asker ? asker : undefined;
  const rows = await openOfFarm(db, [caller ? readerOf(caller) : '', asker.farmId]);
  return rows
    .filter(({ house }) => asker.houses?.some((allowed) => allowed === house) ?? true)
    .map((row) => toAlert(row, caller?.kind === 'embed'));
}

export async function findAlert(db: Database, caller: Caller, id: string): Promise<Alert> {
  const [alert] = await listAlerts(db, caller, { id });
  if (!alert) throw alertNotFound();
  return alert;
}

export async function countUnread(db: Database, caller: Caller): Promise<number> {
  const { count } = await selectAlerts(db, caller, readerOf(caller))
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('user_id', 'is', null)
    .executeTakeFirstOrThrow();
  return count;
}

/** Marks one alert, or with no id all of them. Gives how many had been unread. */
export async function markRead(
  { db, touchFarm }: Commit,
  caller: Caller,
  id?: string,
): Promise<number> {
  // The user's bell shows it, in each of their browsers.
  touchFarm(caller.farmId);
  const userId = readerOf(caller);
  const unread = selectAlerts(db, caller, userId)
    .select((eb) => ['alarms.id', eb.val(userId).as('reader')])
    .where('user_id', 'is', null);
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('alarm_reads')
    .columns(['alarm_id', 'user_id'])
    .expression(id === undefined ? unread : unread.where('alarms.id', '=', id))
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return Number(numInsertedOrUpdatedRows);
}
