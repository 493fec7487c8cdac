import { randomUUID } from 'node:crypto';
import { sql, type UpdateObject } from 'kysely';
import type { AlarmEvent } from '../../../domain/alarms/watch-state';
import type { AlarmDetails } from '../../../domain/api/alerts';
import type {
  AlarmKind,
  AlarmStep,
  ResolvedReason,
  Severity,
} from '../../../domain/codes/alarm-kinds';
import { DEVICE_ALARM_KINDS } from '../../../domain/codes/alarm-kinds';
import type { Commit } from '../../platform/db/commit';
import type { Tables } from '../../platform/db/tables';
import type { AlarmEventsTable, AlarmRow } from '../tables';

declare module '../../platform/db/commit' {
  interface Hooks {
    onAlarmStep(commit: Commit, alarm: AlarmRow, step: AlarmStep, now: number): Promise<void>;
  }
}

/** What an alarm is about: a house, or with no number the farm as a whole. */
interface AlarmSubject {
  farm_id: string;
  number: number | null;
}

type Step = Pick<AlarmEventsTable, 'type' | 'at'> &
  Partial<Pick<AlarmEventsTable, 'value' | 'actor' | 'note'>>;

/** Adds to the alarm's timeline, and to the outbox. A late reading's step is earlier than `now`. */
export async function recordStep(
  commit: Commit,
  alarm: AlarmRow,
  step: Step,
  now: number = step.at,
): Promise<void> {
  commit.touchFarm(alarm.farm_id);
  await commit.db
    .insertInto('alarm_events')
    .values({ alarm_id: alarm.id, ...step })
    .execute();
  await commit.hooks.onAlarmStep(commit, alarm, step.type, now);
}

function changeFor(event: Exclude<AlarmEvent, { type: 'raised' }>): UpdateObject<Tables, 'alarms'> {
  switch (event.type) {
    case 'changed':
      return {
        severity: event.severity,
        details: JSON.stringify(event.details),
        sensors: JSON.stringify(event.sensors),
      };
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
    const about = {
      id: randomUUID(),
      farm_id: subject.farm_id,
      house: subject.number,
      device: event.by,
    };
    const facts = {
      kind,
      severity,
      value,
      threshold,
      details: JSON.stringify(event.details),
      sensors: JSON.stringify(event.sensors),
    };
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
    .where('house', subject.number === null ? 'is' : '=', subject.number)
    .$if(event.device !== null, (alarms) => alarms.where('device', '=', event.device))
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
  now: number = event.at,
): Promise<AlarmRow | undefined> {
  commit.touchFarm(subject.farm_id);
  const alarm = await writeAlarm(commit, subject, event);
  if (!alarm || event.type === 'changed') return alarm;
  const type = event.type === 'sounded_again' ? event.reason : event.type;
  const value = 'value' in event ? event.value : null;
  await recordStep(commit, alarm, { type, at: event.at, value }, now);
  return alarm;
}

export async function moveDeviceAlarms(
  { db }: Commit,
  device: number,
  house: number,
): Promise<void> {
  await db
    .updateTable('alarms')
    .set({ house })
    .where('device', '=', device)
    .where('kind', 'in', DEVICE_ALARM_KINDS)
    .where('resolved_at', 'is', null)
    .execute();
}

/** An alarm about the whole farm that is over as soon as it is raised. Gives its id. */
export async function recordPassingAlarm(
  commit: Commit,
  farmId: string,
  {
    reason,
    ...alarm
  }: { kind: AlarmKind; severity: Severity; details: AlarmDetails; reason: ResolvedReason },
  at: number,
): Promise<string> {
  const farm = { farm_id: farmId, number: null };
  const raised = await recordAlarmEvent(commit, farm, {
    type: 'raised',
    ...alarm,
    at,
    device: null,
    by: null,
    sensors: [],
    value: null,
    threshold: null,
  });
  await recordAlarmEvent(commit, farm, {
    type: 'resolved',
    kind: alarm.kind,
    device: null,
    at,
    reason,
  });
  return raised?.id ?? '';
}
