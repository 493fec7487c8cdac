import type { Alert } from '../../domain/api/alerts';
import type { Summary } from '../../domain/api/summary';
import { housesOf } from '../../domain/condition/shown-house';
import { shownAlarms } from '../../domain/condition/urgency';

/** The open critical alarms that nobody has acknowledged, gravest first. */
export function unansweredAlarms(summary: Summary | undefined): Alert[] {
  return shownAlarms(summary?.alarms ?? [], summary && housesOf(summary)).filter(
    (alarm) => alarm.severity === 'critical' && !alarm.acknowledged_at,
  );
}
