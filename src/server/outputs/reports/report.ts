import type { HouseReport, Report, ReportAlarm, StayReport } from '../../../domain/api/report';
import { ageAt, type Stay, startOfAge } from '../../../domain/flocks/stays';
import { sumPeriods } from '../../../domain/history/flock-report';
import { METRICS } from '../../../domain/metrics/metrics';
import { SECOND_MS, toIso } from '../../../domain/time/durations';
import type { Scope } from '../../people/access/caller';
import type { Context } from '../../platform/context';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { findFlock, flockDescriber } from '../../things/flocks/flocks';
import { findDevice, placementsOfHouse } from '../../things/houses/device-rows';
import { toPlan } from '../../things/houses/flock-stays';
import { findHouse } from '../../things/houses/houses';
import { listWatches, type Watch } from '../../things/houses/watches';
import { type KnownDays, loadDays } from './days';
import { loadProbes, type Probes } from './probes';

/** An alarm that sounds again forgets its answer, so the first is taken from its timeline. */
export async function loadAlarms(
  db: Database,
  house: number,
  { flock, from, until }: Stay,
): Promise<ReportAlarm[]> {
  const rows = await db
    .selectFrom('alarms')
    .select(['id', 'kind', 'severity', 'raised_at', 'resolved_at'])
    .select((eb) => {
      const first = eb
        .selectFrom('alarm_events')
        .whereRef('alarm_id', '=', 'alarms.id')
        .where('type', '=', 'acknowledged')
        .orderBy('alarm_events.number')
        .limit(1);
      return [first.select('at').as('answered_at'), first.select('actor').as('answered_by')];
    })
    .where('house', '=', house)
    .where('kind', '!=', 'test_alarm')
    .where('raised_at', '>=', from)
    .where('raised_at', '<', until)
    .orderBy('number')
    .execute();
  return rows.map((row) => ({
    id: row.id,
    alert_type: row.kind,
    severity: row.severity,
    day: ageAt(flock, row.raised_at),
    raised_at: toIso(row.raised_at),
    resolved_at: toIso(row.resolved_at),
    acknowledged_after_seconds:
      row.answered_at === null ? null : (row.answered_at - row.raised_at) / SECOND_MS,
    acknowledged_by: row.answered_by,
  }));
}

interface ReportRequest {
  flockId: string;
  houseId?: string;
  deviceId?: string;
  signal: AbortSignal;
  known: KnownDays;
}

async function reportStay(
  db: Database,
  watch: Watch,
  probes: Probes,
  whole: Stay,
  end: number,
  request: ReportRequest,
): Promise<StayReport> {
  const stay = { ...whole, until: Math.min(whole.until, end) };
  const { id, name, preset, placedOn } = stay.flock;
  const days = await loadDays(db, watch, probes, stay, request);
  return {
    flock: { id, name, preset, placed_on: placedOn },
    total: sumPeriods(days),
    days,
    alarms: await loadAlarms(db, watch.house.number, stay),
  };
}

/** Null where another flock took the house from this one's first day. */
async function reportHouse(
  db: Database,
  watch: Watch,
  request: ReportRequest,
  now: number,
): Promise<HouseReport | null> {
  const { house, devices, rules } = watch;
  const index = rules.stays.findIndex(({ flock }) => flock.id === request.flockId);
  const [before, stay] = [rules.stays[index - 1], rules.stays[index]];
  if (!stay) return null;
  const placements = await placementsOfHouse(db, house.number);
  const probes = await loadProbes(db, placements);

  // What happened in this very millisecond belongs to the report.
  const { total, days, alarms } = await reportStay(db, watch, probes, stay, now + 1, request);
  const previous = before
    ? await reportStay(db, watch, probes, before, startOfAge(before.flock, days.length), request)
    : null;
  const { prunedBefore } = probes;
  const isPruned = (before ?? stay).from < prunedBefore;
  return {
    house_id: house.id,
    device_id: (devices[0] ?? placements.at(-1))?.device_id ?? null,
    device_name: house.name,
    sensors: METRICS.filter((name) => total[name].count > 0 || total[name].hours.faulty > 0),
    pruned_before: isPruned ? toIso(prunedBefore) : null,
    total,
    days,
    alarms,
    previous,
  };
}

export async function loadReport(
  { db, longReads, clock }: Context,
  scope: Scope,
  request: ReportRequest,
): Promise<Report> {
  const now = clock();
  const row = await findFlock(db, scope.farmId, request.flockId);
  const flock = (await flockDescriber(db, scope.farmId, now))(row);
  const { houseId, deviceId } = request;
  const ofDevice = deviceId ? (await findDevice(db, scope, deviceId)).house : undefined;
  const chosen = houseId ? (await findHouse(db, scope, houseId)).number : ofDevice;
  const all = await listWatches(db, chosen ? { ...scope, houses: [chosen] } : scope);
  const watches = all.filter(({ house }) => flock.stays.some((stay) => stay.house_id === house.id));
  if (chosen && watches.length === 0) {
    throw new HttpError('not_found', 'This flock was not placed in that house.');
  }

  const houses: HouseReport[] = [];
  for (const watch of watches) {
    const house = await reportHouse(longReads, watch, request, now);
    if (house) houses.push(house);
  }
  return { flock, timezone: toPlan(row).timeZone, made_at: toIso(now), houses };
}
