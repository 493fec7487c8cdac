import { describeHouse } from '../../../domain/alarms/house-view';
import type { Summary } from '../../../domain/api/summary';
import { SERVER_PROBLEMS, type ServerProblem } from '../../../domain/codes/errors';
import { staleDevice, staleHouse } from '../../../domain/condition/farm-condition';
import { housesOf } from '../../../domain/condition/shown-house';
import { byUrgency } from '../../../domain/condition/urgency';
import { byMetric } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { DAY_MS, HOUR_MS, toIso } from '../../../domain/time/durations';
import type { Caller } from '../../people/access/caller';
import { loadFarm } from '../../people/farms/farms';
import type { JsonText } from '../../platform/http/api';
import { listWatches } from '../../things/houses/watches';
import { listAlerts } from '../../watching/alarms/alerts';
import { totalsOver } from '../../watching/history/aggregate';
import { meanOf } from '../../watching/history/totals';
import { loadOrders } from '../displays/displays';
import type { NotifyContext } from '../notifications/channels/config';
import { loadReach } from '../notifications/channels/reach';
import { loadLatestReadings } from './latest-readings';

/** Far above any version that a farm reaches. */
const PROBLEM_STEP = 1e12;

/** A problem changes the summary when nothing can be stored, so it is added to the stored version. */
export function shownVersion(stored: number, problem: ServerProblem | null): number {
  return problem ? stored + (SERVER_PROBLEMS.indexOf(problem) + 1) * PROBLEM_STEP : stored;
}

export function storedVersion(shown: number): number {
  return shown % PROBLEM_STEP;
}

/** All but a display's own orders. */
async function loadCommonSummary(context: NotifyContext, caller: Caller): Promise<Summary> {
  const { db } = context;
  // The version is read first: a change that lands meanwhile then ends the next wait at once.
  const { farm, version } = await loadFarm(context, caller.farmId);
  const watches = (await listWatches(db, caller)).filter(({ devices }) => devices.length > 0);
  const now = context.clock();
  const latest = await loadLatestReadings(db, watches, now);
  const houses = watches.map((watch) => describeHouse(watch, now));
  const numbers = watches.flatMap(({ devices }) => devices.map(({ placement }) => placement));
  // To a whole hour, which needs no single rows. Past it lie only those of a clock that was ahead.
  const to = bucketStart(now, HOUR_MS) + 2 * HOUR_MS - 1;
  const lastDay = await totalsOver(db, numbers, { from: now - DAY_MS, to });
  const times = latest.flatMap(({ timestamp }) => timestamp ?? []);
  const reach = caller.kind === 'embed' ? undefined : await loadReach(context, caller.farmId);
  const alarms = await listAlerts(db, caller, { onlyOpen: true });
  const problem = context.problem();
  return {
    version: shownVersion(version, problem),
    now: toIso(now),
    server_problem: problem,
    // A farm starts with its owner's name, and a partner's page is not told people's names.
    farm: caller.kind === 'embed' ? { ...farm, name: '' } : farm,
    role: caller.kind === 'user' ? caller.role : undefined,
    houses: problem ? houses.map(staleHouse) : houses,
    latest_readings: problem ? latest.map(staleDevice) : latest,
    alarms: byUrgency(alarms, housesOf({ houses, latest_readings: latest, alarms })),
    nobody_reachable: reach?.nobody_reachable,
    last_updated: times.sort().at(-1) ?? null,
    recent_readings_24h: lastDay.readings,
    averages: byMetric((metric) => meanOf(lastDay, metric)),
  };
}

async function loadDisplayOrders(
  { db }: NotifyContext,
  caller: Caller,
): Promise<Summary['display']> {
  return caller.kind === 'display' ? loadOrders(db, caller.tokenId) : undefined;
}

export async function loadSummary(context: NotifyContext, caller: Caller): Promise<Summary> {
  const common = await loadCommonSummary(context, caller);
  return { ...common, display: await loadDisplayOrders(context, caller) };
}

/** Some were between two requests when the change came, and ask a moment after the rest. */
const KEPT_FOR_MS = 250;

/** Callers with the same key are told the same, but for a display's own orders. */
function keyOf(caller: Caller, version: number): string {
  const who = caller.kind === 'user' ? [caller.user.id, caller.role] : caller.kind;
  return JSON.stringify([caller.farmId, version, caller.houses, who]);
}

/** One change releases all of a farm's long polls, and they share one summary. */
export function createSharedSummary(context: NotifyContext): (caller: Caller) => Promise<JsonText> {
  const inHand = new Map<string, Promise<Buffer>>();

  function commonPart(caller: Caller, key: string): Promise<Buffer> {
    const known = inHand.get(key);
    if (known) return known;
    const making = loadCommonSummary(context, caller).then((summary) =>
      Buffer.from(JSON.stringify(summary).slice(0, -'}'.length)),
    );
    const forget = (): void => void inHand.delete(key);
    making.then(() => setTimeout(forget, KEPT_FOR_MS).unref(), forget);
    inHand.set(key, making);
    return making;
  }

  return async (caller) => {
    const { version } = await loadFarm(context, caller.farmId);
    const common = await commonPart(
      caller,
      keyOf(caller, shownVersion(version, context.problem())),
    );
    const display = await loadDisplayOrders(context, caller);
    return [common, display ? `,"display":${JSON.stringify(display)}}` : '}'];
  };
}
