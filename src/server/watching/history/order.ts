/** Picks a page out of the matches in any order, in little memory and from few blocks. */
import type { Sort } from '../../../domain/metrics/sort-columns';
import type { Database } from '../../platform/db/tables';
import type { Outline } from '../tables';
import type { Span } from './conditions';
import { type Candidate, forEachMatch, type Match, openCandidate, openCandidates } from './matches';
import { type Block, columnOf, meanOf } from './storage/block';

/** Readings go by `rank`, then by `tie` and then by `last`, each from the lowest. */
interface Key {
  rank: number;
  tie: number;
  last: number;
}

export interface Found extends Key {
  candidate: Candidate;
  at: number;
}

interface Order {
  keysOf(block: Block): { rankAt(row: number): number; tieAt(row: number): number; last: number };
  /** No reading of the block comes before it. */
  boundOf(outline: Outline): Key;
  /** None of its ranks lies outside. */
  spanOf(outline: Outline): Span;
}

/** After any value. */
const NO_VALUE = 1e15;
/** A page further in than this is first closed in on. */
const MAX_SKIPPED = 10_000;
const BINS = 4096;

const compare = (a: Key, b: Key): number => a.rank - b.rank || a.tie - b.tie || a.last - b.last;

/** Rows without the value come last, and ties newest first. A `turn` of -1 reverses the whole order. */
export function orderOf({ sources }: Match, { sortBy, sortOrder }: Sort, turn: 1 | -1): Order {
  const sign = sortOrder === 'asc' ? turn : -turn;
  const places = new Map([...sources.keys()].map((placement, place) => [placement, place]));
  const isValue = sortBy !== 'timestamp' && sortBy !== 'device_id';
  const rankOf = (number: number): number =>
    Number.isNaN(number) ? turn * NO_VALUE : sign * number;

  function endsOf(outline: Outline): number[] {
    if (sortBy === 'timestamp') return [outline.first_at, outline.last_at];
    if (!isValue) return [places.get(outline.placement) ?? 0];
    const ends = [outline[`${sortBy}_min`] ?? Number.NaN, outline[`${sortBy}_max`] ?? Number.NaN];
    return outline[`${sortBy}_count`] < outline.count ? [...ends, Number.NaN] : ends;
  }

  function spanOf(outline: Outline): Span {
    const ranks = endsOf(outline).map(rankOf);
    return { low: Math.min(...ranks), high: Math.max(...ranks) };
  }

  return {
    spanOf,
    keysOf(block) {
      const { times, placement } = block;
      const column = isValue ? columnOf(block, meanOf(sortBy)) : times;
      const place = sortBy === 'device_id' ? places.get(placement) : undefined;
      return {
        rankAt: (row) => rankOf(place ?? column?.[row] ?? Number.NaN),
        tieAt: (row) => -turn * (times[row] as number),
        last: turn * placement,
      };
    },
    boundOf: (outline) => ({
      rank: spanOf(outline).low,
      tie: Math.min(-turn * outline.first_at, -turn * outline.last_at),
      last: turn * outline.placement,
    }),
  };
}

type Visit = (rank: number, tie: number) => void;

/** Narrows a span to the bin that holds the key at `offset`. Gives it, with how many come before it. */
async function narrow(
  { low, high }: Span,
  offset: number,
  scan: (count: (key: number) => void) => Promise<void>,
): Promise<Span & { skipped: number }> {
  const counts = new Float64Array(BINS);
  const lows = new Float64Array(BINS).fill(high);
  const highs = new Float64Array(BINS).fill(low);
  await scan((key) => {
    if (key < low || key > high) return;
    const bin = Math.floor(((key - low) / (high - low)) * (BINS - 1));
    (counts[bin] as number) += 1;
    lows[bin] = Math.min(lows[bin] as number, key);
    highs[bin] = Math.max(highs[bin] as number, key);
  });
  let [bin, skipped] = [0, 0];
  while (bin < BINS - 1 && skipped + (counts[bin] as number) <= offset)
    skipped += counts[bin++] as number;
  return { low: lows[bin] as number, high: highs[bin] as number, skipped };
}

const around = (a: Span, b: Span): Span => ({
  low: Math.min(a.low, b.low),
  high: Math.max(a.high, b.high),
});

/** A key shortly before the match at `offset`, and the offset from that key on. */
async function seek(
  db: Database,
  candidates: readonly Candidate[],
  order: Order,
  offset: number,
): Promise<{ floor: Key; offset: number }> {
  const spans = candidates.map(({ outline }) => order.spanOf(outline));
  async function scan({ low, high }: Span, visit: Visit): Promise<void> {
    const reaches = (own: Span): boolean => own.high >= low && own.low <= high;
    const inside = candidates.filter((_, place) => reaches(spans[place] as Span));
    for await (const [candidate, block] of openCandidates(db, inside)) {
      const { rankAt, tieAt } = order.keysOf(block);
      forEachMatch(candidate, block, (row) => visit(rankAt(row), tieAt(row)));
    }
  }
  const floor = { rank: -NO_VALUE, tie: -NO_VALUE, last: -NO_VALUE };
  let left = offset;
  for (const part of ['rank', 'tie'] as const) {
    let span =
      part === 'rank' && spans.length > 0
        ? spans.reduce(around)
        : { low: -NO_VALUE, high: NO_VALUE };
    if (left > MAX_SKIPPED) floor[part] = span.low;
    while (left > MAX_SKIPPED && span.low < span.high) {
      const { skipped, ...bin } = await narrow(span, left, (count) =>
        scan(part === 'rank' ? span : { low: floor.rank, high: floor.rank }, (rank, tie) => {
          if (part === 'rank') count(rank);
          else if (rank === floor.rank) count(tie);
        }),
      );
      [span, floor[part], left] = [bin, bin.low, left - skipped];
    }
  }
  return { floor, offset: left };
}

export async function findPage(
  db: Database,
  candidates: readonly Candidate[],
  order: Order,
  page: { offset: number; limit: number },
): Promise<Found[]> {
  const { floor, offset } = await seek(db, candidates, order, page.offset);
  const wanted = offset + page.limit;
  const bounded = candidates.map((candidate) => ({
    candidate,
    bound: order.boundOf(candidate.outline),
  }));
  const best: Found[] = [];
  for (const { candidate, bound } of bounded.sort((a, b) => compare(a.bound, b.bound))) {
    if (order.spanOf(candidate.outline).high < floor.rank) continue;
    const worst = best[wanted - 1];
    if (worst && compare(bound, worst) > 0) break;
    const block = await openCandidate(db, candidate);
    const { rankAt, tieAt, last } = order.keysOf(block);
    forEachMatch(candidate, block, (row) => {
      const rank = rankAt(row);
      if (rank < floor.rank || (worst && rank > worst.rank)) return;
      const found = { rank, tie: tieAt(row), last, candidate, at: block.times[row] as number };
      if (compare(found, floor) >= 0) best.push(found);
    });
    best.sort(compare).splice(wanted);
  }
  return best.slice(offset);
}
