/** Makes the waits that are running follow a clock that has jumped, so that each keeps its length. */
import { sql } from 'kysely';
import type { Progress } from '../../domain/people/escalation';
import type { Commit } from '../platform/db/commit';
import type { Database, Tables } from '../platform/db/tables';

interface Wait {
  table: keyof Tables;
  columns: string[];
  where: string;
}

const OPEN_ALARMS = 'select id from alarms where resolved_at is null';
const OF_OPEN_ALARMS = `select message_id from notices where alarm_id in (${OPEN_ALARMS})`;

/** Dates that a person chose, such as a flock's or a member's last day, stay on the calendar. */
const WAITS: Wait[] = [
  { table: 'houses', columns: ['mode_until'], where: "mode = 'paused'" },
  { table: 'house_states', columns: ['due_at'], where: 'true' },
  { table: 'devices', columns: ['commands_until', 'watched_until'], where: 'true' },
  { table: 'commands', columns: ['expires_at'], where: 'delivered_at is null' },
  { table: 'notices', columns: ['created_at', 'due_at'], where: 'due_at is not null' },
  { table: 'deliveries', columns: ['give_up_at', 'due_at'], where: 'due_at is not null' },
  // A person's turn runs from their message. When it arrived stays on record as it was.
  { table: 'deliveries', columns: ['created_at'], where: `message_id in (${OF_OPEN_ALARMS})` },
  { table: 'outage_alarms', columns: ['began_by'], where: `alarm_id in (${OPEN_ALARMS})` },
  { table: 'escalations', columns: ['due_at'], where: 'true' },
  { table: 'deliveries', columns: ['follow_at'], where: 'follow_at is not null' },
  { table: 'contact_codes', columns: ['expires_at'], where: 'true' },
  { table: 'attempts', columns: ['ends_at'], where: 'true' },
  { table: 'pairings', columns: ['expires_at'], where: 'true' },
  { table: 'support_access', columns: ['ends_at'], where: 'true' },
  { table: 'reset_links', columns: ['expires_at'], where: 'true' },
];

/** A message is still tried for its day, whatever the clock has skipped. */
const TRIES: Wait = { table: 'deliveries', columns: ['give_up_at'], where: 'due_at is not null' };

async function shift(db: Database, { table, columns, where }: Wait, byMs: number): Promise<void> {
  const changes = columns.map((name) => sql`${sql.id(name)} = ${sql.id(name)} + ${byMs}`);
  await sql`update ${sql.table(table)} set ${sql.join(changes)} where ${sql.raw(where)}`.execute(
    db,
  );
}

async function shiftTurns(db: Database, byMs: number): Promise<void> {
  const running = db.selectFrom('escalations').select(['alarm_id', 'sounding', 'progress']);
  for (const { progress, ...key } of await running.execute()) {
    const turn: Progress | null = JSON.parse(progress ?? 'null');
    if (!turn) continue;
    await db
      .updateTable('escalations')
      .set({ progress: JSON.stringify({ ...turn, since: turn.since + byMs }) })
      .where((eb) => eb.and(key))
      .execute();
  }
}

export async function moveWaits({ db }: Commit, byMs: number): Promise<void> {
  for (const wait of byMs < 0 ? WAITS : [TRIES]) await shift(db, wait, byMs);
  if (byMs >= 0) return;
  await shiftTurns(db, byMs);
  // A cap that is used up must not last until the clock has caught up with its day.
  await db.updateTable('allowances').set({ day: '' }).execute();
}
