/** Reads how things stand with a message that is about to be sent. */
import { type Expression, type ExpressionBuilder, type SqlBool, sql } from 'kysely';
import { membersOf } from '../../../../domain/alarms/limit-alarms';
import { probesOf } from '../../../../domain/alarms/probes';
import type { SensorState } from '../../../../domain/alarms/watch-state';
import type { Alert } from '../../../../domain/api/alerts';
import { DEVICE_ALARM_KINDS, isLimitAlarm } from '../../../../domain/codes/alarm-kinds';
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
  /** For an all-clear: the farm's devices that are not back. */
  stillOffline?: Pulse[];
  /** For an outage: all the farm's devices that have ever called. */
  devices?: Pulse[];
}

/** Whether `later` is a later alarm of the same kind, about the same house or device. */
function recurs(earlier: string, later: string): Expression<SqlBool> {
  const [a, b] = [sql.id(earlier), sql.id(later)];
  return sql<SqlBool>`(
    ${b}.farm_id = ${a}.farm_id and ${b}.number > ${a}.number and ${b}.kind = ${a}.kind
    and case when ${a}.kind in (${sql.join(DEVICE_ALARM_KINDS)})
      then ${b}.device = ${a}.device else ${b}.house = ${a}.house end
  )`;
}

type Attempted = Record<'number' | 'attempts', number>;

/** What a target has still to get about the earlier alarms that this start or end follows. */
export function loadPrelude(db: Database, { number, attempts }: Attempted): Promise<Attempted[]> {
  return db
    .selectFrom('deliveries as own')
    .innerJoin('notices as told', 'told.message_id', 'own.message_id')
    .innerJoin('alarms as next', 'next.id', 'told.alarm_id')
    .innerJoin('deliveries', 'deliveries.target', 'own.target')
    .innerJoin('notices', 'notices.message_id', 'deliveries.message_id')
    .innerJoin('alarms', 'alarms.id', 'notices.alarm_id')
    .select(['deliveries.number', 'deliveries.attempts'])
    .distinct()
    .where('own.number', '=', number)
    .where('own.attempts', '=', attempts)
    .where('own.finished_at', 'is', null)
    .where('told.event', 'in', ['raised', 'resolved'])
    .where('told.reason', 'is', null)
    .where('deliveries.number', '<>', number)
    .where('deliveries.due_at', 'is not', null)
    .where(recurs('alarms', 'next'))
    .where((eb) => {
      // One that must itself wait for a still later alarm leads nothing.
      const open = eb.selectFrom('alarms as last').where('last.resolved_at', 'is', null);
      return eb.not(eb.exists(open.select('last.id').where(recurs('next', 'last'))));
    })
    .orderBy('deliveries.number')
    .execute();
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
      const recurrence = eb
        .selectFrom('alarms as next')
        .select('next.severity')
        .where(recurs('alarms', 'next'))
        .where('next.resolved_at', 'is', null)
        .limit(1);
      return [
        eb.exists(arrived).as('wasTold'),
        eb.exists(newer).as('hasNewerReminder'),
        recurrence.as('recurrence'),
      ];
    })
    .where('notices.message_id', '=', message_id)
    .orderBy((eb) => eb('notices.reason', 'is not', null))
    .orderBy('alarms.number')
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
    notices.set(alert.id, {
      event,
      alert,
      createdAt: row.created_at,
      isOvertaken: row.soundings !== row.sounding,
      wasTold: Boolean(row.wasTold),
      isReplaced: event === 'reminder' && Boolean(row.hasNewerReminder),
      recurrence: row.recurrence,
      isOwnAnswer: alert.acknowledged_by === listener.name,
    });
  }
  return [...notices.values()];
}

async function latestOf(
  db: Database,
  { id, alert_type, sensors, threshold, resolved_reason }: Alert,
  now: number,
): Promise<SensorState | undefined> {
  if (!isLimitAlarm(alert_type)) return undefined;
  const row = await db
    .selectFrom('alarms')
    .select((eb) => [
      'house',
      eb
        .exists(eb.selectFrom('alarms as next').select('next.id').where(recurs('alarms', 'next')))
        .as('hasRecurred'),
    ])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!row?.house || row.hasRecurred) return undefined;
  const { state, rules } = await loadWatch(db, row.house);
  const probes = probesOf(state, rules, now);
  // Once it has ended it has no members, and the sensor that it names first speaks for it.
  const [worst] = membersOf(state, alert_type, probes);
  const { metric, side } = LIMIT_ALARMS[alert_type];
  const named = probes.find(({ sensor }) => sensor.id === sensors[0]?.id);
  const live = (worst ?? named ?? probes.find(({ sensor }) => sensor.channel === metric))?.live;
  const cameBack = resolved_reason === 'back_inside' || resolved_reason === 'stayed_inside';
  if (!cameBack || live?.value == null || threshold === null) return live;
  // A later excursion is no alarm yet during its delay, or in a pause.
  const isPastAgain = side === 'above' ? live.value > threshold : live.value < threshold;
  return isPastAgain ? undefined : live;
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
  const devices = await loadPulses(db, farmId);
  if (event === 'acknowledged') return { outageId, devices };
  const overdue = outage ? overdueOf(outage, devices, now) : [];
  if (event !== 'resolved') return { outageId, devices, overdue };
  const stillOffline = [...devices.filter(({ isOffline }) => isOffline), ...overdue];
  return { outageId, devices, stillOffline };
}
