import { randomUUID } from 'node:crypto';
import type { AlarmEvent } from '../../domain/alarms/watch-state';
import type { Commit } from '../db/commit';

/** What an alarm is about: a device, or with no number the farm as a whole. */
export interface AlarmSubject {
  farm_id: string;
  number: number | null;
}

/** The only place where an alarm is raised, changed or ended. */
export async function recordAlarmEvent(
  { db, touchFarm }: Commit,
  subject: AlarmSubject,
  event: AlarmEvent,
): Promise<void> {
  touchFarm(subject.farm_id);
  if (event.type === 'raised') {
    const { kind, severity, value, threshold } = event;
    const about = { id: randomUUID(), farm_id: subject.farm_id, device: subject.number };
    const facts = { kind, severity, value, threshold, details: JSON.stringify(event.details) };
    await db
      .insertInto('alarms')
      .values({ ...about, ...facts, raised_at: event.at })
      .execute();
    return;
  }
  const change =
    event.type === 'changed'
      ? { severity: event.severity, details: JSON.stringify(event.details) }
      : { resolved_at: event.at, resolved_reason: event.reason };
  await db
    .updateTable('alarms')
    .set(change)
    .where('farm_id', '=', subject.farm_id)
    .where('device', subject.number === null ? 'is' : '=', subject.number)
    .where('kind', '=', event.kind)
    .where('resolved_at', 'is', null)
    .execute();
}
