/** Reads the notices of one farm that wait for a decision. */
import type { ExpressionBuilder, ExpressionWrapper, Selectable, SqlBool } from 'kysely';
import { FIRST_CALLS, type Notice } from '../../../../domain/notifications/decide';
import { isCovered, type Outage } from '../../../../domain/notifications/outages';
import type { Database, Tables } from '../../../platform/db/tables';
import { alertsById } from '../../../watching/alarms/alerts';
import type { NoticesTable } from '../../tables';

const BATCH_SIZE = 500;

export interface PendingNotice extends Notice {
  row: Selectable<NoticesTable>;
}

type OfAlarm = 'notices' | 'alarms';

/** The first word of a critical alarm that is open and unanswered. It goes before all else. */
export function isUrgent(
  eb: ExpressionBuilder<Tables, OfAlarm>,
): ExpressionWrapper<Tables, OfAlarm, SqlBool> {
  return eb.and([
    eb('notices.event', 'in', FIRST_CALLS),
    eb('alarms.severity', '=', 'critical'),
    eb('alarms.resolved_at', 'is', null),
    eb('alarms.acknowledged_at', 'is', null),
  ]);
}

/** A batch of those that are due, and all about an outage, which are decided together. */
export async function pendingNotices(
  db: Database,
  { farmId, alarmId }: { farmId: string; alarmId?: string },
  outages: ReadonlyMap<string, Outage>,
  now: number,
): Promise<PendingNotice[]> {
  const pending = db
    .selectFrom('notices')
    .innerJoin('alarms', 'alarms.id', 'notices.alarm_id')
    .selectAll('notices')
    .select((eb) => [
      'soundings',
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
    .where('notices.due_at', 'is not', null);
  const alone = alarmId
    ? pending.where('notices.alarm_id', '=', alarmId)
    : pending.where('kind', '<>', 'device_offline');
  const due = await alone
    .where('notices.due_at', '<=', now)
    .orderBy(isUrgent, 'desc')
    .orderBy('notices.due_at')
    .orderBy('notices.number')
    .limit(BATCH_SIZE)
    .execute();
  const offline =
    outages.size > 0 ? await pending.where('kind', '=', 'device_offline').execute() : [];
  // An alarm that was raised since the outages were read waits for the next pass.
  const rows = [...due, ...offline.filter((row) => outages.has(row.alarm_id))];
  const alerts = await alertsById(db, [...new Set(rows.map((row) => row.alarm_id))]);

  return rows
    .sort((a, b) => a.number - b.number)
    .flatMap(({ soundings, told, ...row }) => {
      const alert = alerts.get(row.alarm_id);
      if (!alert) return [];
      return {
        row,
        event: row.event,
        createdAt: row.created_at,
        alert,
        isOvertaken: soundings !== row.sounding,
        isCovered: isCovered(alert, outages.get(alert.id)),
        wasTold: told !== null,
      };
    });
}
