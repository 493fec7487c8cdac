/**
 * Chooses which due delivery is tried next. A target gets one at a time and waits on no other.
 * New critical alarms go first, and farms take turns.
 */

import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { ChannelName } from '../../../../domain/codes/notifications';
import type { Database } from '../../../platform/db/tables';
import { CHANNEL_OF } from '../channels/channels';
import type { NotifyContext } from '../channels/config';
import { isUrgent } from '../notices/pending';
import { deliver } from './deliver';

const STOP_GRACE_MS = 2000;
/** Of a channel's slots, so that receivers that hang leave room for other farms and for alarms. */
const MAX_FARM_SHARE = 0.5;
const MAX_ROUTINE_SHARE = 0.75;

interface Sender {
  /** Reads what is due, and begins to send it. It does not wait for that. */
  start(): Promise<void>;
  /** Settles when all that was read has been tried. */
  settled(): Promise<void>;
  stop(): Promise<void>;
}

interface Due {
  number: number;
  attempts: number;
  target: string;
  channel: ChannelName;
  farm_id: string;
  urgent: boolean;
  /** The delivery that tells this webhook of the alarm's start, while that is unfinished. */
  after: number | null;
}

async function loadQueue(db: Database, now: number): Promise<Due[]> {
  const rows = await db
    .selectFrom('deliveries')
    .select(['number', 'attempts', 'target', 'channel', 'farm_id'])
    .select((eb) => [
      eb
        .exists(
          eb
            .selectFrom('notices')
            .innerJoin('alarms', 'alarms.id', 'notices.alarm_id')
            .select('notices.number')
            .whereRef('notices.message_id', '=', 'deliveries.message_id')
            .where(isUrgent),
        )
        .as('urgent'),
      eb
        .selectFrom('notices as own')
        .innerJoin('notices as start', (join) =>
          join
            .onRef('start.alarm_id', '=', 'own.alarm_id')
            .onRef('start.listener', '=', 'own.listener'),
        )
        .innerJoin('deliveries as earlier', 'earlier.message_id', 'start.message_id')
        .select((inner) => inner.fn.max('earlier.number').as('after'))
        .where('deliveries.channel', '=', 'webhook')
        .whereRef('own.message_id', '=', 'deliveries.message_id')
        .where('start.event', '=', 'raised')
        .whereRef('earlier.message_id', '<>', 'own.message_id')
        .where('own.event', '<>', 'raised')
        .where('earlier.finished_at', 'is', null)
        .as('after'),
    ])
    .where('due_at', '<=', now)
    .orderBy('due_at')
    .orderBy('number')
    .execute();
  return rows.map((row) => ({ ...row, urgent: Boolean(row.urgent) }));
}

export function createSender(context: NotifyContext): Sender {
  const lanes = new Map<string, { due: Due; abort: AbortController; closed: Promise<void> }>();
  /** When each farm last had an attempt, counted in attempts. */
  const turns = new Map<string, number>();
  const finished = new Set<number>();
  /** Those whose attempt threw, and which may still be due. They go last. */
  const faulty = new Set<number>();
  let queue = new Set<Due>();
  let turn = 0;
  let isStopped = false;

  function goesBefore(a: Due, b: Due): boolean {
    if (faulty.has(a.number) !== faulty.has(b.number)) return faulty.has(b.number);
    if (a.urgent !== b.urgent) return a.urgent;
    return (turns.get(a.farm_id) ?? 0) < (turns.get(b.farm_id) ?? 0);
  }

  function chooseNext(): Due | undefined {
    const taken = new Map<string, number>();
    for (const { due } of lanes.values()) {
      for (const key of [due.channel, due.channel + due.farm_id]) {
        taken.set(key, (taken.get(key) ?? 0) + 1);
      }
    }
    let next: Due | undefined;
    for (const due of queue) {
      const { channel, farm_id, target, urgent, after } = due;
      if (lanes.has(target) || (after !== null && !finished.has(after))) continue;
      if (next && !goesBefore(due, next)) continue;
      const slots = CHANNEL_OF[channel].concurrency;
      const hasRoom =
        (taken.get(channel) ?? 0) < slots * (urgent ? 1 : MAX_ROUTINE_SHARE) &&
        (taken.get(channel + farm_id) ?? 0) <
          slots * MAX_FARM_SHARE * (urgent ? 1 : MAX_ROUTINE_SHARE);
      if (hasRoom) next = due;
    }
    return next;
  }

  async function run(due: Due, abort: AbortController): Promise<void> {
    // SQLite answers without ever yielding, and a message that is dropped waits for no network.
    await setImmediate();
    try {
      if (await deliver(context, due, abort)) finished.add(due.number);
      faulty.delete(due.number);
    } catch (error) {
      if (!faulty.has(due.number)) context.log.error({ err: error }, 'A delivery was not recorded');
      faulty.add(due.number);
    }
    lanes.delete(due.target);
    fillLanes();
  }

  function fillLanes(): void {
    for (let due = chooseNext(); due && !isStopped; due = chooseNext()) {
      queue.delete(due);
      turn += 1;
      turns.set(due.farm_id, turn);
      const abort = new AbortController();
      lanes.set(due.target, { due, abort, closed: run(due, abort) });
    }
  }

  async function start(): Promise<void> {
    finished.clear();
    queue = new Set(await loadQueue(context.db, context.clock()));
    if (queue.size + lanes.size === 0) turns.clear();
    fillLanes();
  }

  async function settled(): Promise<void> {
    while (lanes.size > 0) await Promise.all([...lanes.values()].map(({ closed }) => closed));
  }

  /** An attempt that is cut short may have arrived, and would be sent twice: let it end first. */
  async function stop(): Promise<void> {
    isStopped = true;
    await Promise.race([settled(), sleep(STOP_GRACE_MS, null, { ref: false })]);
    for (const { abort } of lanes.values()) abort.abort();
    await settled();
  }

  return { start, settled, stop };
}
