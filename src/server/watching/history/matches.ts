/** Finds the readings that match, and unpacks only the blocks whose outlines leave that open. */
import type { TimeRange } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import type { SensorRow } from '../../things/houses/sensors';
import { allOf, type Condition, type Judging, type Verdict, within } from './conditions';
import { type Block, toBlock } from './storage/block';
import { listOutlines, loadBlock, loadListed, type Outlined } from './storage/read';

/** A device in one house, with what its readings there are shown and judged by. */
export interface Source extends Judging {
  device: DeviceRow;
  sensors: readonly SensorRow[];
}

/** Which readings are wanted. */
export interface Match {
  /** By placement, in the order of the devices' ids. */
  sources: ReadonlyMap<number, Source>;
  range: TimeRange;
  conditions: readonly Condition[];
}

/** A block that may hold a match. */
export interface Candidate {
  outline: Outlined;
  source: Source;
  verdict: Exclude<Verdict, false>;
}

export async function listCandidates(db: Database, match: Match): Promise<Candidate[]> {
  const { sources, range, conditions } = match;
  const devices = [...sources.values()].map(({ device }) => device);
  const condition = allOf([within(range), ...conditions]);
  return (await listOutlines(db, devices, range)).flatMap((outline) => {
    const [source, verdict] = [sources.get(outline.placement), condition(outline)];
    return source && verdict ? [{ outline, source, verdict }] : [];
  });
}

/** By its times, which hold whatever has been packed or merged since it was listed. */
export async function openCandidate(db: Database, { outline, source }: Candidate): Promise<Block> {
  const range = { from: outline.first_at, to: outline.last_at };
  return (
    outline.block ?? (await loadBlock(db, source.device, range)) ?? toBlock(outline.placement, [])
  );
}

const BLOCKS_A_STEP = 8;

/** The same for many, a few to a query. Those of one placement should be next to each other. */
export async function* openCandidates(
  db: Database,
  candidates: readonly Candidate[],
): AsyncGenerator<[Candidate, Block]> {
  for (let from = 0; from < candidates.length; ) {
    const next = candidates.slice(from, from + BLOCKS_A_STEP);
    const other = next.findIndex(({ source }) => source !== next[0]?.source);
    const some = other < 0 ? next : next.slice(0, other);
    from += some.length;
    const listed = await loadListed(
      db,
      some.map(({ outline }) => outline),
    );
    for (const each of some)
      yield [each, listed.get(each.outline.stamp) ?? (await openCandidate(db, each))];
  }
}

export function forEachMatch(
  { verdict }: Candidate,
  block: Block,
  visit: (row: number) => void,
): void {
  const marks = verdict === true ? undefined : verdict(block);
  const { length } = block;
  for (let row = 0; row < length; row += 1) if (!marks || marks[row]) visit(row);
}

function sumOf(marks: Uint8Array): number {
  let sum = 0;
  for (let row = 0; row < marks.length; row += 1) sum += marks[row] as number;
  return sum;
}

export async function countMatches(
  db: Database,
  candidates: readonly Candidate[],
): Promise<number> {
  let total = 0;
  for (const { verdict, outline } of candidates) if (verdict === true) total += outline.count;
  const open = candidates.filter(({ verdict }) => verdict !== true);
  for await (const [{ verdict }, block] of openCandidates(db, open))
    if (verdict !== true) total += sumOf(verdict(block));
  return total;
}
