/**
 * The row in which running servers keep the time. It shows when none was running, and when the
 * clock has jumped.
 */
import { DAY_MS, HOUR_MS, SECOND_MS } from '../../../domain/time/durations';
import type { Commit } from './commit';
import type { Database } from './tables';

declare module './commit' {
  interface Hooks {
    onClockJump(commit: Commit, byMs: number): Promise<void>;
  }
}

/** A gap between two beats that is longer than this may be a wrong clock, and not time passing. */
const MAX_TRUSTED_GAP_MS: number = HOUR_MS;

/** A clock that is corrected by less than this delays nothing that a person would notice. */
const MIN_SET_BACK_MS = 5 * SECOND_MS;

/** A jump ahead, which is believed once the server has run until `trustedAt`. */
interface Jump {
  ms: number;
  trustedAt: number;
}

interface Heartbeat {
  aliveAt: number;
  jumps: Jump[];
}

function toHeartbeat(row?: { alive_at: number; jumps: string }): Heartbeat | undefined {
  return row && { aliveAt: row.alive_at, jumps: JSON.parse(row.jumps) };
}

export async function lockHeartbeat({ db, engine }: Commit): Promise<Heartbeat | undefined> {
  const heartbeat = db.selectFrom('heartbeat').selectAll();
  return toHeartbeat(
    await (engine === 'postgres' ? heartbeat.forUpdate() : heartbeat).executeTakeFirst(),
  );
}

/** Notes that a server was watching at this time. */
export async function beat(db: Database, now: number, jumps?: Jump[]): Promise<void> {
  const row = { alive_at: now, ...(jumps && { jumps: JSON.stringify(jumps) }) };
  await db
    .insertInto('heartbeat')
    .values({ id: 1, ...row })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

/** The jumps still in doubt once the clock has gone from the last beat to `now` in one step. */
function jumpsAfter({ aliveAt, jumps }: Heartbeat, now: number): Jump[] {
  const gapMs = now - aliveAt;
  const doubted = jumps
    .filter(({ trustedAt }) => trustedAt > aliveAt)
    .map(({ ms, trustedAt }) => ({ ms, trustedAt: trustedAt + gapMs }));
  if (gapMs > 0) return [...doubted, { ms: gapMs, trustedAt: now + DAY_MS }];
  // A clock that is set back undoes the jumps that took it ahead.
  let leftMs = -gapMs;
  return doubted.flatMap(({ ms, trustedAt }) => {
    const undoneMs = Math.min(ms, leftMs);
    leftMs -= undoneMs;
    return ms > undoneMs ? [{ ms: ms - undoneMs, trustedAt }] : [];
  });
}

export function hasJumped(from: number, to: number): boolean {
  return from - to >= MIN_SET_BACK_MS || to - from > MAX_TRUSTED_GAP_MS;
}

/** With the heartbeat locked, so that of several servers only the first to notice does it. */
export async function followJump(commit: Commit, last: Heartbeat, now: number): Promise<void> {
  await commit.hooks.onClockJump(commit, Math.round(now - last.aliveAt));
  await beat(commit.db, now, jumpsAfter(last, now));
}

/**
 * The time by which things are deleted, or ended for good. It leaves out each jump ahead until the
 * server has run a day on the new time.
 */
export async function trustedTime(db: Database, now: number): Promise<number> {
  const heartbeat = toHeartbeat(await db.selectFrom('heartbeat').selectAll().executeTakeFirst());
  if (!heartbeat) return now;
  const { aliveAt, jumps } = heartbeat;
  const seen = now - aliveAt > MAX_TRUSTED_GAP_MS ? aliveAt : now;
  return jumps.reduce((at, { ms, trustedAt }) => (trustedAt > seen ? at - ms : at), seen);
}
