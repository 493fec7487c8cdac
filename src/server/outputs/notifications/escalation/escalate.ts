import { isCovered } from '../../../../domain/notifications/outages';
import { loadEscalationList } from '../../../people/team/escalation-list';
import type { Commit } from '../../../platform/db/commit';
import { alertsById } from '../../../watching/alarms/alerts';
import type { EscalationsTable } from '../../tables';
import { problemsOf } from '../channels/reach';
import { advance, type FarmNow, follow, type Running } from './turn';

type Row = EscalationsTable & { soundings: number };

async function toRunning({ db }: Commit, rows: Row[], { outages }: FarmNow): Promise<Running[]> {
  const alerts = await alertsById(
    db,
    rows.map((row) => row.alarm_id),
  );
  return rows.flatMap(({ soundings, ...row }) => {
    const alert = alerts.get(row.alarm_id);
    if (!alert) return [];
    return {
      ...row,
      alert,
      isAnswered: alert.acknowledged_at !== null || soundings !== row.sounding,
      isCovered: isCovered(alert, outages.get(alert.id)),
    };
  });
}

/** Takes the steps that are due, with the notices locked. Gives the alarms still on the list. */
export async function escalate(commit: Commit, farm: FarmNow): Promise<Set<string>> {
  const { db } = commit;
  const { farmId, alarmId, targets, outages, now } = farm;
  const rows = await db
    .selectFrom('escalations')
    .innerJoin('alarms', 'alarms.id', 'alarm_id')
    .selectAll('escalations')
    .select(['soundings', 'kind'])
    .where('escalations.farm_id', '=', farmId)
    .$if(alarmId !== undefined, (query) => query.where('alarm_id', '=', alarmId ?? ''))
    .orderBy((eb) => eb('progress', 'is', null))
    .orderBy('alarms.number')
    .execute();
  // The houses of one outage move on together, and so stay in one message.
  const partyOf = ({ alarm_id, event }: EscalationsTable): string =>
    `${outages.get(alarm_id)?.id ?? alarm_id} ${event}`;
  const dueParties = new Set(rows.filter(({ due_at }) => due_at <= now).map(partyOf));
  // An offline alarm that was raised since the outages were read waits for the next pass.
  const isPlaced = (row: (typeof rows)[number]): boolean =>
    alarmId !== undefined || row.kind !== 'device_offline' || outages.has(row.alarm_id);
  const due = rows.filter((row) => dueParties.has(partyOf(row)) && isPlaced(row));
  const listed = new Set(rows.filter((row) => !due.includes(row)).map((row) => row.alarm_id));
  if (due.length === 0) return listed;

  const problems = await problemsOf(db, targets);
  const working = targets.filter(({ id }) => !problems.has(id));
  const standing = { ...farm, working, list: await loadEscalationList(db, farmId) };
  const leaders = new Map<string, { progress: string; due_at: number }>();
  for (const running of await toRunning(commit, due, farm)) {
    const { alarm_id, sounding } = running;
    const leader = leaders.get(partyOf(running));
    const isJoining = running.progress === null && !running.isAnswered && !running.isCovered;
    const next =
      leader && isJoining
        ? await follow(commit, running, leader, standing)
        : await advance(commit, running, standing);
    if (next === null) {
      await db
        .deleteFrom('escalations')
        .where((eb) => eb.and({ alarm_id, sounding }))
        .execute();
      continue;
    }
    listed.add(alarm_id);
    const progress = next.progress ?? running.progress;
    if (progress && !leader) leaders.set(partyOf(running), { progress, due_at: next.due_at });
    await db
      .updateTable('escalations')
      .set(next)
      .where((eb) => eb.and({ alarm_id, sounding }))
      .execute();
  }
  return listed;
}
