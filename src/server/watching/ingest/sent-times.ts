/** Gives each reading of a batch its time, and puts them in order. */
import type { SentColumns } from '../../../domain/metrics/faults';
import { MAX_LEAD_MS } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { prunedAmong } from '../history/retention';
import { loadBlock } from '../history/storage/read';

/** A time is null until it is stamped. */
export type ByChannels = SentColumns<number | null>;

export function pickRows<Time>(
  { times, raws }: SentColumns<Time>,
  rows: readonly number[],
): SentColumns<Time> {
  return {
    times: rows.map((row) => times[row] as Time),
    raws: new Map([...raws].map(([channel, own]) => [channel, rows.map((row) => own[row])])),
  };
}

/** Readings that arrive together push their times no further ahead than this. */
const MAX_BURST_LEAD_MS = 10_000;

/** The times from now on that have a row: of a clock that is fast, or from before ours was set back. */
async function takenTimes(db: Database, device: DeviceRow, now: number): Promise<Set<number>> {
  return new Set((await loadBlock(db, device, { from: now, to: now + MAX_LEAD_MS }))?.times);
}

/** A reading with no time gets a millisecond of its own, so that none passes for a duplicate. */
async function stamp(db: Database, device: DeviceRow, times: ByChannels['times'], now: number) {
  const leadMs = (device.last_reading_at ?? 0) - now;
  const isFarAhead = leadMs > MAX_BURST_LEAD_MS && times.includes(null);
  const taken = isFarAhead ? await takenTimes(db, device, now) : undefined;
  let next = taken ? now : now + Math.max(leadMs + 1, 0);
  return times.map((at) => {
    if (at !== null) return at;
    while (taken?.has(next)) next += 1;
    return next++;
  });
}

export function isRising(times: readonly number[]): boolean {
  return times.every((at, row) => row === 0 || at > (times[row - 1] as number));
}

/** Oldest first, and without those that history can no longer take. */
export async function inOrder(
  db: Database,
  device: DeviceRow,
  { times: asSent, raws }: ByChannels,
  now: number,
): Promise<SentColumns> {
  const times = await stamp(db, device, asSent, now);
  const pruned = await prunedAmong(db, device, times, now);
  if (pruned.size === 0 && isRising(times)) return { times, raws };
  const timeOf = (row: number): number => times[row] as number;
  const rows = [...times.keys()].filter((row) => !pruned.has(timeOf(row)));
  return pickRows(
    { times, raws },
    rows.sort((a, b) => timeOf(a) - timeOf(b)),
  );
}
