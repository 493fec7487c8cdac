import type { PageQuery, Reading } from '../../../domain/api/readings';
import { limitsAt } from '../../../domain/flocks/limits-at';
import { METRICS } from '../../../domain/metrics/metrics';
import { toIso } from '../../../domain/time/durations';
import { ALL_TIME } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import {
  type Candidate,
  countMatches,
  listCandidates,
  type Match,
  openCandidate,
  type Source,
} from './matches';
import { type Found, findPage, orderOf } from './order';
import { dayOf, rowFrom, rowReader, type StoredReading } from './storage/block';

interface ReadingPage {
  readings: Reading[];
  /** How many match, on all pages. */
  total: number;
}

function toReading(row: StoredReading, { device, sensors, rules }: Source): Reading {
  const reading: Reading = {
    id: `${device.id}:${row.at}`,
    device_id: device.device_id,
    device_name: device.name,
    location: device.location,
    timestamp: toIso(row.at),
    created_at: toIso(row.receivedAt),
    faults: {},
    house_id: device.house_id,
    sensors: sensors.flatMap(({ id, key, label, metric, use, channel }) => {
      const judged = row.values[channel];
      return judged
        ? [{ id, key, label, metric, use, value: judged.value, fault: judged.fault }]
        : [];
    }),
    settings: limitsAt(rules, row.at),
  };
  for (const metric of METRICS) {
    const judged = row.means[metric];
    if (!judged) continue;
    reading[metric] = judged.value;
    if (judged.fault) reading.faults[metric] = judged.fault;
    if (judged.value === null || judged.value !== judged.raw)
      reading.raw = { ...reading.raw, [metric]: judged.raw };
  }
  return reading;
}

/** Opens each block once. A reading that was pruned meanwhile is left out. */
async function loadFound(db: Database, page: readonly Found[]): Promise<Reading[]> {
  const readings = new Map<Found, Reading>();
  for (const candidate of new Set(page.map((found) => found.candidate))) {
    const block = await openCandidate(db, candidate);
    const read = rowReader(block);
    for (const found of page.filter((each) => each.candidate === candidate)) {
      const row = rowFrom(block.times, found.at);
      if (block.times[row] === found.at)
        readings.set(found, toReading(read(row), candidate.source));
    }
  }
  return page.flatMap((found) => readings.get(found) ?? []);
}

/** The blocks of the newest or the oldest day, if they hold so many. No more of the history is then looked at. */
async function nearestDay(db: Database, match: Match, isNewest: boolean, count: number) {
  const times = [...match.sources.values()].flatMap(
    ({ device }) => (isNewest ? device.last_reading_at : device.first_reading_at) ?? [],
  );
  const at = times.reduce((a, b) => (isNewest ? Math.max(a, b) : Math.min(a, b)));
  const candidates = await listCandidates(db, { ...match, range: dayOf(at) });
  return (await countMatches(db, candidates)) >= count ? candidates : undefined;
}

export async function loadPage(db: Database, match: Match, query: PageQuery): Promise<ReadingPage> {
  const { sources, range, conditions } = match;
  const isAll = conditions.length === 0 && range.from === ALL_TIME.from && range.to === ALL_TIME.to;
  let candidates: Candidate[] | undefined = isAll ? undefined : await listCandidates(db, match);
  const total = candidates
    ? await countMatches(db, candidates)
    : [...sources.values()].reduce((sum, { device }) => sum + device.reading_count, 0);
  const before = (query.page - 1) * query.limit;
  const limit = Math.min(query.limit, total - before);
  if (limit <= 0) return { readings: [], total };

  // A late page is counted from the end, so that the last is as quick as the first.
  const after = total - before - limit;
  const backwards = after < before;
  const offset = backwards ? after : before;
  if (query.sortBy === 'timestamp') {
    candidates ??= await nearestDay(
      db,
      match,
      (query.sortOrder === 'desc') !== backwards,
      offset + limit,
    );
  }
  candidates ??= await listCandidates(db, match);
  const page = await findPage(db, candidates, orderOf(match, query, backwards ? -1 : 1), {
    offset,
    limit,
  });
  return { readings: await loadFound(db, backwards ? page.reverse() : page), total };
}
