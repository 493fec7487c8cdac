import type { PageQuery, Reading } from '../../../domain/api/readings';
import { limitsAt } from '../../../domain/flocks/limits-at';
import { METRICS } from '../../../domain/metrics/metrics';
import { toIso } from '../../../domain/time/durations';
import type { Database } from '../../platform/db/tables';
import type { ReadingsTable } from '../tables';
import { countMatches, type Match, nearestWindow, type Source, selectMatches } from './matches';
import { fromColumns, valuesOfRow } from './reading-columns';

interface ReadingPage {
  readings: Reading[];
  /** How many match, on all pages. */
  total: number;
}

function toReading(row: ReadingsTable, { device, sensors, rules }: Source): Reading {
  const sent = valuesOfRow(row);
  const reading: Reading = {
    id: `${device.id}:${row.at}`,
    device_id: device.device_id,
    device_name: device.name,
    location: device.location,
    timestamp: toIso(row.at),
    created_at: toIso(row.received_at),
    faults: {},
    house_id: device.house_id,
    sensors: sensors.flatMap(({ id, key, label, metric, use, channel }) => {
      const judged = sent[channel];
      return judged
        ? [{ id, key, label, metric, use, value: judged.value, fault: judged.fault }]
        : [];
    }),
    settings: limitsAt(rules, row.at),
  };
  const values = fromColumns(row);
  for (const metric of METRICS) {
    const judged = values[metric];
    if (!judged) continue;
    reading[metric] = judged.value;
    if (judged.fault) reading.faults[metric] = judged.fault;
    if (judged.value === null || judged.value !== judged.raw)
      reading.raw = { ...reading.raw, [metric]: judged.raw };
  }
  return reading;
}

export async function loadPage(db: Database, match: Match, query: PageQuery): Promise<ReadingPage> {
  const total = await countMatches(db, match);
  const before = (query.page - 1) * query.limit;
  const limit = Math.min(query.limit, total - before);
  if (limit <= 0) return { readings: [], total };

  // A late page is counted from the end, so that the last is as quick as the first.
  const after = total - before - limit;
  const backwards = after < before;
  const offset = backwards ? after : before;
  const isNewestFirst = (query.sortOrder === 'desc') !== backwards;
  const isPlain = query.sortBy === 'timestamp' && !match.status && match.conditions.length === 0;
  const range = isPlain
    ? await nearestWindow(db, match, offset + limit, isNewestFirst)
    : match.range;

  const rows = await selectMatches(db, { ...match, range }, { ...query, backwards }, limit, offset);
  const readings = (backwards ? rows.reverse() : rows).flatMap((row) => {
    const source = match.sources.get(row.placement);
    return source ? [toReading(row, source)] : [];
  });
  return { readings, total };
}
