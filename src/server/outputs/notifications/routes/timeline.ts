import type { TimelineEntry } from '../../../../domain/api/alerts';
import { HOLD_REASONS, SKIP_REASONS } from '../../../../domain/codes/notifications';
import { isPaid } from '../../../../domain/notifications/ladder';
import { toIso } from '../../../../domain/time/durations';
import type { Database } from '../../../platform/db/tables';
import { statusOf } from '../outbox/results';

/** An alarm that nobody answers for days has a reminder every few minutes. The newest are shown. */
const MAX_MESSAGES = 500;

async function steps(db: Database, alarmId: string): Promise<TimelineEntry[]> {
  const events = db.selectFrom('alarm_events').selectAll().where('alarm_id', '=', alarmId);
  const rows = await events.orderBy('number').execute();
  return rows.map(({ type, at, value, actor, note }) => ({
    type,
    at: toIso(at),
    value,
    by: actor,
    note,
  }));
}

async function turns(db: Database, alarmId: string): Promise<TimelineEntry[]> {
  const rows = await db
    .selectFrom('escalation_steps')
    .select(['at', 'outcome', 'username as to'])
    .where('alarm_id', '=', alarmId)
    .orderBy('number', 'desc')
    .limit(MAX_MESSAGES)
    .execute();
  return rows.reverse().map((row) => ({ ...row, type: 'escalation', at: toIso(row.at) }));
}

async function deliveries(db: Database, alarmId: string): Promise<TimelineEntry[]> {
  const rows = await db
    .selectFrom('notices')
    .innerJoin('deliveries', 'deliveries.message_id', 'notices.message_id')
    .select(['event', 'listener_name as to', 'deliveries.created_at', 'channel'])
    .select(['attempts', 'finished_at', 'problem', 'detail', 'skipped', 'follow_at'])
    .select('deliveries.due_at')
    .where('alarm_id', '=', alarmId)
    .where('reason', 'is', null)
    .orderBy('deliveries.number', 'desc')
    .limit(MAX_MESSAGES)
    .execute();
  return rows.reverse().map(({ created_at, skipped, follow_at, due_at, ...row }): TimelineEntry => {
    const { event, to, channel, finished_at } = row;
    const at = toIso(finished_at ?? created_at);
    if (skipped) return { type: 'skipped', at, event, to, channel, reason: skipped };
    if (isPaid(channel) && row.attempts === 0 && due_at !== null && due_at > created_at) {
      return { type: 'held', at, event, to, channel, reason: 'ladder' };
    }
    const times = { at, queued_at: toIso(created_at), finished_at: toIso(finished_at) };
    return { ...row, ...times, type: 'delivery', status: statusOf({ ...row, follow_at }) };
  });
}

async function unsent(db: Database, alarmId: string): Promise<TimelineEntry[]> {
  const rows = await db
    .selectFrom('notices')
    .select(['event', 'listener_name as to', 'created_at', 'reason'])
    .where('alarm_id', '=', alarmId)
    .where('reason', 'is not', null)
    .orderBy('number')
    .execute();
  return rows.flatMap(({ event, to, created_at, reason }): TimelineEntry[] => {
    const entry = { event, to, at: toIso(created_at) };
    const held = HOLD_REASONS.find((each) => each === reason);
    if (held) return [{ ...entry, type: 'held', reason: held }];
    const skipped = SKIP_REASONS.find((each) => each === reason);
    return skipped ? [{ ...entry, type: 'skipped', reason: skipped }] : [];
  });
}

/** Oldest first. Within one millisecond, a step comes before the messages that it caused. */
export async function loadTimeline(db: Database, alarmId: string): Promise<TimelineEntry[]> {
  const lists = await Promise.all(
    [steps, turns, deliveries, unsent].map((load) => load(db, alarmId)),
  );
  return lists.flat().sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
