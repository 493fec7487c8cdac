/** Reads how things stand with a message that is about to be sent. */
import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { membersOf } from '../../../../domain/alarms/limit-alarms';
import { probesOf } from '../../../../domain/alarms/probes';
import type { SensorState } from '../../../../domain/alarms/watch-state';
import type { Alert } from '../../../../domain/api/alerts';
import { isLimitAlarm } from '../../../../domain/codes/alarm-kinds';
import { LIMIT_ALARMS } from '../../../../domain/metrics/limits';
import { overdueOf, type Pulse } from '../../../../domain/notifications/outages';
import type { QueuedNotice } from '../../../../domain/notifications/review';
import type { Database, Tables } from '../../../platform/db/tables';
import { loadWatch } from '../../../things/houses/watches';
import { alertsById } from '../../../watching/alarms/alerts';
import type { DeliveriesTable } from '../../tables';
import type { FarmListener } from './audience';
import { loadOutages, loadPulses } from './outages';

/** What a message says beside its own alarms. */
export interface Surroundings {
  /** The newest word from the sensor that a limit alarm is about. */
  latest?: SensorState;
  outageId?: string;
  /** The outage's devices that have no alarm yet. */
  overdue?: Pulse[];
  /** For an all-clear: the names of the farm's devices that are not back. */
  stillOffline?: string[];
}

export function hasArrived(eb: ExpressionBuilder<Tables, 'deliveries'>): Expression<SqlBool> {
  return eb.and([
    eb('deliveries.finished_at', 'is not', null),
    eb('deliveries.problem', 'is', null),
    eb('deliveries.skipped', 'is', null),
  ]);
}

/** Those that joined later come last, and say what the message says. */
export async function loadQueuedNotices(
  db: Database,
  { message_id, target }: Pick<DeliveriesTable, 'message_id' | 'target'>,
  listener: FarmListener,
): Promise<QueuedNotice[]> {
  const rows = await db
    .selectFrom('notices')
    .innerJoin('alarms', 'alarms.id', 'notices.alarm_id')
    .select(['notices.alarm_id', 'event', 'notices.created_at', 'sounding', 'soundings'])
    .select((eb) => {
      const others = eb
        .selectFrom('notices as other')
        .select('other.number')
        .whereRef('other.alarm_id', '=', 'notices.alarm_id')
        .whereRef('other.listener', '=', 'notices.listener');
      const arrived = others
        .innerJoin('deliveries', 'deliveries.message_id', 'other.message_id')
        .where('deliveries.target', '=', target)
        .where(hasArrived);
      const newer = others
        .whereRef('other.number', '>', 'notices.number')
        .where('other.event', '=', 'reminder')
        .where('other.message_id', '<>', message_id);
      const lostAgain = eb
        .selectFrom('alarms as next')
        .select('next.id')
        .whereRef('next.device', '=', 'alarms.device')
        .where('next.kind', '=', 'device_offline')
        .where('next.resolved_at', 'is', null);
      return [
        eb.exists(arrived).as('wasTold'),
        eb.exists(newer).as('hasNewerReminder'),
        eb.exists(lostAgain).as('isOffline'),
      ];
    })
    .where('notices.message_id', '=', message_id)
    .orderBy((eb) => eb('notices.reason', 'is not', null))
    .orderBy('notices.number')
    .execute();
  const alerts = await alertsById(
    db,
    rows.map((row) => row.alarm_id),
  );

  const notices = new Map<string, QueuedNotice>();
  for (const row of rows) {
    const alert = alerts.get(row.alarm_id);
    if (!alert || notices.has(alert.id)) continue;
    const { event } = rows[0] ?? row;
    const isReplaced =
      (event === 'reminder' && row.hasNewerReminder) || (event === 'resolved' && row.isOffline);
    notices.set(alert.id, {
      event,
      alert,
      createdAt: row.created_at,
      isOvertaken: row.soundings !== row.sounding,
      wasTold: Boolean(row.wasTold),
      isReplaced: Boolean(isReplaced),
      isOwnAnswer: alert.acknowledged_by === listener.name,
    });
  }
  return [...notices.values()];
}

async function latestOf(
  db: Database,
  { id, alert_type, sensors }: Alert,
  now: number,
): Promise<SensorState | undefined> {
  if (!isLimitAlarm(alert_type)) return undefined;
  const row = await db.selectFrom('alarms').select('house').where('id', '=', id).executeTakeFirst();
  if (!row?.house) return undefined;
  const { state, rules } = await loadWatch(db, row.house);
  const probes = probesOf(state, rules, now);
  // Once it has ended it has no members, and the sensor that it names first speaks for it.
  const [worst] = membersOf(state, alert_type, probes);
  const { metric } = LIMIT_ALARMS[alert_type];
  const named = probes.find(({ sensor }) => sensor.id === sensors[0]?.id);
  return (worst ?? named ?? probes.find(({ sensor }) => sensor.channel === metric))?.live;
}

async function offlineNames(db: Database, farmId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('alarms')
    .innerJoin('devices', 'devices.number', 'alarms.device')
    .select('name')
    .where('alarms.farm_id', '=', farmId)
    .where('kind', '=', 'device_offline')
    .where('resolved_at', 'is', null)
    .orderBy('alarms.number')
    .execute();
  return rows.map(({ name }) => name);
}

export async function loadSurroundings(
  db: Database,
  farmId: string,
  [{ event, alert }]: readonly [QueuedNotice, ...QueuedNotice[]],
  now: number,
): Promise<Surroundings> {
  if (alert.alert_type !== 'device_offline') return { latest: await latestOf(db, alert, now) };
  const [outage] = await loadOutages(db, [alert.id]);
  const outageId = outage?.id;
  if (event === 'acknowledged') return { outageId };
  const overdue = outage ? overdueOf(outage, await loadPulses(db, farmId), now) : [];
  if (event !== 'resolved') return { outageId, overdue };
  const stillOffline = [...(await offlineNames(db, farmId)), ...overdue.map(({ name }) => name)];
  return { outageId, stillOffline };
}
