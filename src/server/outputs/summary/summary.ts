import type { Summary } from '../../../domain/api/summary';
import { staleDevice } from '../../../domain/condition/farm-condition';
import { byUrgency } from '../../../domain/condition/urgency';
import { byMetric } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, HOUR_MS, toIso } from '../../../domain/time/durations';
import type { Caller } from '../../people/access/caller';
import { loadFarm } from '../../people/farms/farms';
import { listDevices } from '../../things/devices/devices';
import { listAlerts } from '../../watching/alarms/alerts';
import { totalsOver } from '../../watching/history/aggregate';
import { meanOf } from '../../watching/history/totals';
import { loadOrders } from '../displays/displays';
import type { NotifyContext } from '../notifications/channels/config';
import { loadReach } from '../notifications/channels/reach';
import { loadLatestReadings } from './latest-readings';
import { shownVersion } from './shown-version';

/** All but a display's own orders. */
export async function loadCommonSummary(context: NotifyContext, caller: Caller): Promise<Summary> {
  const { db } = context;
  // The version is read first: a change that lands meanwhile then ends the next wait at once.
  const { farm, version } = await loadFarm(context, caller.farmId);
  const devices = await listDevices(db, caller);
  const now = context.clock();
  const latest = await loadLatestReadings(db, devices, now);
  const numbers = devices.map(({ number }) => number);
  // To a whole hour, which needs no single rows. Past it lie only those of a clock that was ahead.
  const to = bucketStart(now, HOUR_MS) + 2 * HOUR_MS - 1;
  const lastDay = await totalsOver(db, numbers, { from: now - DAY_MS, to });
  const times = latest.flatMap(({ timestamp }) => timestamp ?? []);
  const reach = caller.kind === 'user' ? await loadReach(context, caller.farmId) : undefined;
  const problem = context.problem();
  return {
    version: shownVersion(version, problem),
    now: toIso(now),
    server_problem: problem,
    // A farm starts with its owner's name, and a partner's page is not told people's names.
    farm: caller.kind === 'embed' ? { ...farm, name: '' } : farm,
    role: caller.kind === 'user' ? caller.role : undefined,
    latest_readings: problem ? latest.map(staleDevice) : latest,
    alarms: byUrgency(await listAlerts(db, caller, { onlyOpen: true }), latest),
    nobody_reachable: reach?.nobody_reachable,
    last_updated: times.sort().at(-1) ?? null,
    recent_readings_24h: lastDay.readings,
    averages: byMetric((metric) => meanOf(lastDay, metric)),
  };
}

export async function loadDisplayOrders(
  { db }: NotifyContext,
  caller: Caller,
): Promise<Summary['display']> {
  return caller.kind === 'display' ? loadOrders(db, caller.tokenId) : undefined;
}

export async function loadSummary(context: NotifyContext, caller: Caller): Promise<Summary> {
  const common = await loadCommonSummary(context, caller);
  return { ...common, display: await loadDisplayOrders(context, caller) };
}
