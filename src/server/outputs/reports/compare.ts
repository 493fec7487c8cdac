/** Houses side by side over the same days of age, from the flock report's own figures. */
import { litresADay } from '../../../domain/alarms/water-alarms';
import type { ComparedHouse } from '../../../domain/api/compare';
import { ageAt, type Stay, startOfAge } from '../../../domain/flocks/stays';
import { sumAnswers, sumPeriods } from '../../../domain/history/flock-report';
import { byMetric } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, QUARTER_MS } from '../../../domain/time/durations';
import type { Database } from '../../platform/db/tables';
import { type DeviceRow, placementsOfHouse } from '../../things/houses/device-rows';
import { loadSensors } from '../../things/houses/sensors';
import { listWatches, type Watch } from '../../things/houses/watches';
import { filledBuckets } from '../../watching/history/storage/buckets';
import { loadBuckets } from '../../watching/history/storage/read-buckets';
import { type KnownDays, loadDays } from './days';
import { loadProbes } from './probes';
import { loadAlarms } from './report';

interface CompareRequest {
  firstDay: number;
  lastDay: number;
  now: number;
  signal: AbortSignal;
  known: KnownDays;
}

/** Over the meters that counted in that time. If one has too little, the house's total is not known. */
async function loadWater(db: Database, placements: readonly DeviceRow[], { from, until }: Stay) {
  const sensors = await loadSensors(db, [...new Set(placements.map(({ number }) => number))]);
  // The totals of the day before tell what was drunk at the very start.
  const range = { from: from - DAY_MS, to: bucketStart(until - 1, QUARTER_MS) + QUARTER_MS - 1 };
  let total: number | null = null;
  for (const device of placements) {
    for (const { metric, use, channel } of sensors.get(device.number) ?? []) {
      if (metric !== 'water' || use !== 'alarm') continue;
      const wanted = { range, widthMs: QUARTER_MS, series: [channel] };
      const quarters = filledBuckets(await loadBuckets(db, device, wanted), channel);
      if (!quarters.some(({ at }) => at >= from)) continue;
      const litres = litresADay(quarters, from, until);
      if (litres === null) return null;
      total = (total ?? 0) + litres;
    }
  }
  return total && Math.round(total);
}

async function compareHouse(db: Database, watch: Watch, request: CompareRequest) {
  const { firstDay, lastDay, now } = request;
  const stay = watch.rules.stays
    .map(({ flock, until }) => ({
      flock,
      from: startOfAge(flock, firstDay),
      until: Math.min(startOfAge(flock, lastDay + 1), until, now + 1),
    }))
    .findLast(({ from, until }) => from < until);
  if (!stay) return null;

  const { house } = watch;
  const placements = await placementsOfHouse(db, house.number);
  const probes = await loadProbes(db, placements);
  const total = sumPeriods(await loadDays(db, watch, probes, stay, request));
  const alarms = await loadAlarms(db, house.number, stay);
  const { unanswered, medianSeconds = null } = sumAnswers(alarms);
  const { id, name, preset, placedOn } = stay.flock;
  const shareOf = (hours: number): number =>
    total.hours > 0 ? Math.min(1, Math.round((hours / total.hours) * 1e4) / 1e4) : 0;
  return {
    house_id: house.id,
    house_name: house.name,
    flock: { id, name, preset, placed_on: placedOn },
    last_day: ageAt(stay.flock, stay.until - 1),
    hours: total.hours,
    ...byMetric((metric) => {
      const { count, hours } = total[metric];
      if (count === 0 && hours.faulty === 0) return null;
      return { inside: shareOf(hours.in_range), no_data: shareOf(hours.no_data + hours.pruned) };
    }),
    alarms: alarms.length,
    critical_alarms: alarms.filter(({ severity }) => severity === 'critical').length,
    unanswered_alarms: unanswered,
    median_answer_seconds: medianSeconds,
    water_litres_a_day: await loadWater(db, placements, stay),
  };
}

export async function compareHouses(
  db: Database,
  farms: readonly { id: string; name: string }[],
  request: CompareRequest,
): Promise<ComparedHouse[]> {
  const houses: ComparedHouse[] = [];
  for (const { id: farm_id, name: farm_name } of farms) {
    for (const watch of await listWatches(db, { farmId: farm_id, houses: null })) {
      if (request.signal.aborted) return houses;
      const compared = await compareHouse(db, watch, request);
      if (compared) houses.push({ farm_id, farm_name, ...compared });
    }
  }
  return houses;
}
