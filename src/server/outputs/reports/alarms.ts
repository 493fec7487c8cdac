import type { ReportAlarm } from '../../../domain/api/report';
import { ageAt, type Stay } from '../../../domain/flocks/stays';
import { SECOND_MS, toIso } from '../../../domain/time/durations';
import type { Database } from '../../platform/db/tables';

/** An alarm that sounds again forgets its answer, so the first is taken from its timeline. */
export async function loadAlarms(
  db: Database,
  device: number,
  { flock, from, until }: Stay,
): Promise<ReportAlarm[]> {
  const rows = await db
    .selectFrom('alarms')
    .select(['id', 'kind', 'severity', 'raised_at', 'resolved_at'])
    .select((eb) => {
      const first = eb
        .selectFrom('alarm_events')
        .whereRef('alarm_id', '=', 'alarms.id')
        .where('type', '=', 'acknowledged')
        .orderBy('alarm_events.number')
        .limit(1);
      return [first.select('at').as('answered_at'), first.select('actor').as('answered_by')];
    })
    .where('device', '=', device)
    .where('kind', '!=', 'test_alarm')
    .where('raised_at', '>=', from)
    .where('raised_at', '<', until)
    .orderBy('number')
    .execute();
  return rows.map((row) => ({
    id: row.id,
    alert_type: row.kind,
    severity: row.severity,
    day: ageAt(flock, row.raised_at),
    raised_at: toIso(row.raised_at),
    resolved_at: toIso(row.resolved_at),
    acknowledged_after_seconds:
      row.answered_at === null ? null : (row.answered_at - row.raised_at) / SECOND_MS,
    acknowledged_by: row.answered_by,
  }));
}
