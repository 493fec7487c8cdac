import { randomUUID } from 'node:crypto';
import { type Selectable, sql, type UpdateObject } from 'kysely';
import type { AlarmEvent } from '../../domain/alarms/watch-state';
import type { Commit } from '../db/commit';
import type { AlarmsTable, Tables } from '../db/tables';
import type { AlarmEventsTable } from './tables';

export type AlarmRow = Selectable<AlarmsTable>;

/** What an alarm is about: a device, or with no number the farm as a whole. */
export interface AlarmSubject {
  farm_id: string;
  number: number | null;
}

type Step = Pick<AlarmEventsTable, 'type' | 'at'> &
  Partial<Pick<AlarmEventsTable, 'value' | 'actor' | 'note'>>;

/** Adds to the alarm's timeline. */
export async function recordStep(commit: Commit, alarm: AlarmRow, step: Step): Promise<void> {
  commit.touchFarm(alarm.farm_id);
  await commit.db
    .insertInto('alarm_events')
    .values({ alarm_id: alarm.id, ...step })
    .execute();
}

function changeFor(event: Exclude<AlarmEvent, { type: 'raised' }>): UpdateObject<Tables, 'alarms'> {
  switch (event.type) {
    case 'changed':
      return { severity: event.severity, details: JSON.stringify(event.details) };
    case 'resolved':
      return { resolved_at: event.at, resolved_reason: event.reason };
    case 'sounded_again':
      return {
        soundings: sql`soundings + 1`,
        sounded_again: event.reason,
        sounded_again_at: event.at,
        acknowledged_at: null,
        acknowledged_by: null,
        acknowledged_note: null,
      };
  }
}

function writeAlarm(
  { db }: Commit,
  subject: AlarmSubject,
  event: AlarmEvent,
): Promise<AlarmRow | undefined> {
  if (event.type === 'raised') {
    const { kind, severity, value, threshold } = event;
    const about = { id: randomUUID(), farm_id: subject.farm_id, device: subject.number };
    const facts = { kind, severity, value, threshold, details: JSON.stringify(event.details) };
    return db
      .insertInto('alarms')
      .values({ ...about, ...facts, raised_at: event.at })
      .returningAll()
      .executeTakeFirst();
  }
  return db
    .updateTable('alarms')
    .set(changeFor(event))
    .where('farm_id', '=', subject.farm_id)
    .where('device', subject.number === null ? 'is' : '=', subject.number)
    .where('kind', '=', event.kind)
    .where('resolved_at', 'is', null)
    .returningAll()
    .executeTakeFirst();
}

/** The only place where an alarm is raised, changed or ended. */
export async function recordAlarmEvent(
  commit: Commit,
  subject: AlarmSubject,
  event: AlarmEvent,
): Promise<AlarmRow | undefined> {
  commit.touchFarm(subject.farm_id);
  const alarm = await writeAlarm(commit, subject, event);
  if (!alarm || event.type === 'changed') return alarm;
  const type = event.type === 'sounded_again' ? event.reason : event.type;
  await recordStep(commit, alarm, {
    type,
    at: event.at,
    value: 'value' in event ? event.value : null,
  });
  return alarm;
}
