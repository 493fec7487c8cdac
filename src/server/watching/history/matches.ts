/** Finds the readings that match, and unpacks only the blocks whose outlines leave that open. */
import type { TimeRange } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import type { SensorRow } from '../../things/houses/sensors';
import { allOf, type Condition, type Judging, type Verdict, within } from './conditions';
import { type Block, toBlock } from './storage/block';
import { listOutlines, loadBlock, type Outlined } from './storage/read';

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

export function forEachMatch(
  { verdict }: Candidate,
  block: Block,
  visit: (row: number) => void,
): void {
  const marks = verdict === true ? undefined : verdict(block);
  const { length } = block;
  for (let row = 0; row < length; row += 1) if (!marks || marks[row]) visit(row);
}

export async function countMatches(
  db: Database,
  candidates: readonly Candidate[],
): Promise<number> {
  let total = 0;
  for (const candidate of candidates) {
    if (candidate.verdict === true) total += candidate.outline.count;
    else forEachMatch(candidate, await openCandidate(db, candidate), () => total++);
  }
  return total;
}
