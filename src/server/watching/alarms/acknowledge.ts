import { acknowledgeAlarm } from '../../../domain/alarms/watch';
import type { Commit } from '../../platform/db/commit';
import { lockWatches, saveMoves } from '../../things/houses/watches';
import { recordStep } from './alarm-log';
import { alertNotFound } from './alerts';

interface Acknowledgement {
  farmId: string;
  alarmId: string;
  username: string;
  note?: string | null;
}

/** The first to answer stands. A later answer can only add a note. */
export async function acknowledge(
  commit: Commit,
  { farmId, alarmId, username, note }: Acknowledgement,
  now: number,
): Promise<void> {
  const found = await commit.db
    .selectFrom('alarms')
    .selectAll()
    .where('id', '=', alarmId)
    .where('farm_id', '=', farmId)
    .executeTakeFirst();
  if (!found) throw alertNotFound();
  const [watch] = await lockWatches(commit, found.house === null ? [] : [found.house]);

  const update = commit.db.updateTable('alarms').where('id', '=', alarmId);
  const step = { at: now, actor: username, note: note || null };
  const alarm = await update
    .set({ acknowledged_at: now, acknowledged_by: username, acknowledged_note: step.note })
    .where('acknowledged_at', 'is', null)
    .returningAll()
    .executeTakeFirst();
  if (alarm) {
    await recordStep(commit, alarm, { type: 'acknowledged', ...step });
    if (!watch || alarm.resolved_at !== null) return;
    const result = acknowledgeAlarm(watch.state, watch.rules, alarm, now);
    await saveMoves(commit, [{ watch, result, now }]);
  } else if (note && (note !== found.acknowledged_note || username !== found.acknowledged_by)) {
    // The alert shows its note under the name of whoever answered. Others' are in the timeline.
    await update
      .set({ acknowledged_note: note })
      .where('acknowledged_by', '=', username)
      .where('acknowledged_note', 'is', null)
      .execute();
    await recordStep(commit, found, { type: 'noted', ...step });
  }
}
