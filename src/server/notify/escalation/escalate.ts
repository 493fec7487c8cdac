import { GROUP_WAIT_MS } from '../../../domain/notify/plan';
import { alertsById } from '../../alarms/alerts';
import type { Commit } from '../../db/commit';
import { problemsOf } from '../reach';
import { loadEscalationList } from './list';
import { advance, type FarmNow, type Running } from './turn';

async function loadRunning({ db }: Commit, farmId: string): Promise<Running[]> {
  const rows = await db
    .selectFrom('escalations')
    .innerJoin('alarms', 'alarms.id', 'alarm_id')
    .selectAll('escalations')
    .select('soundings')
    .where('escalations.farm_id', '=', farmId)
    .orderBy('alarms.number')
    .execute();
  if (rows.length === 0) return [];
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
    };
  });
}

/** Takes the steps that are due, with the notices locked. Gives the alarms still on the list. */
export async function escalate(commit: Commit, farm: FarmNow): Promise<Set<string>> {
  const { db } = commit;
  const { farmId, targets, now } = farm;
  const all = await loadRunning(commit, farmId);
  const repeated = new Set<string>();
  if (all.length === 0) return repeated;
  const problems = await problemsOf(db, targets);
  const working = targets.filter(({ id }) => !problems.has(id));
  const standing = { ...farm, working, list: await loadEscalationList(db, farmId) };

  // Houses that fell silent together move on together, and so stay in one message.
  const isSilence = ({ alert, progress }: Running) =>
    progress !== null && alert.alert_type === 'device_offline';
  const isSilenceDue = all.some((running) => isSilence(running) && running.due_at <= now);
  for (const running of all) {
    const { alarm_id, sounding, due_at } = running;
    const dueBy = isSilenceDue && isSilence(running) ? now + GROUP_WAIT_MS : now;
    const next = due_at <= dueBy ? await advance(commit, running, standing, dueBy) : undefined;
    if (next === null) {
      await db
        .deleteFrom('escalations')
        .where((eb) => eb.and({ alarm_id, sounding }))
        .execute();
      continue;
    }
    repeated.add(alarm_id);
    if (!next) continue;
    await db
      .updateTable('escalations')
      .set(next)
      .where((eb) => eb.and({ alarm_id, sounding }))
      .execute();
  }
  return repeated;
}
