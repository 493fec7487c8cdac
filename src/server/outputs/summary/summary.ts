import type { Summary } from '../../../domain/api/summary';
import { SERVER_PROBLEMS, type ServerProblem } from '../../../domain/codes/errors';
import { staleDevice, staleHouse } from '../../../domain/condition/farm-condition';
import { housesOf } from '../../../domain/condition/shown-house';
import { byUrgency } from '../../../domain/condition/urgency';
import { byMetric } from '../../../domain/metrics/metrics';
import { byName } from '../../../domain/text/name-order';
import { toIso } from '../../../domain/time/durations';
import type { Caller } from '../../people/access/caller';
import { farmsInUse, loadFarm } from '../../people/farms/farms';
import { openAlertsOf } from '../../watching/alarms/alerts';
import { loadOrders } from '../displays/displays';
import type { NotifyContext } from '../notifications/channels/config';
import { createStandings, type Standings } from '../notifications/channels/reach';
import {
  createHouseParts,
  type HousePart,
  type LoadHouseParts,
  newestOf,
  type Written,
} from './house-parts';
import { averageOf } from './last-day';
import { createMarks, type Marks } from './marks';

/** Far above any version that a farm reaches. */
const PROBLEM_STEP = 1e12;

/** A problem changes the summary when nothing can be stored, so it is added to the stored version. */
export function shownVersion(stored: number, problem: ServerProblem | null): number {
  return problem ? stored + (SERVER_PROBLEMS.indexOf(problem) + 1) * PROBLEM_STEP : stored;
}

export function storedVersion(shown: number): number {
  return shown % PROBLEM_STEP;
}

interface Piece extends Written {
  number: number;
}

/** A summary but for a display's own orders, with its two long lists in pieces. */
interface Draft {
  /** The other fields, as JSON with no closing brace. */
  opening: string;
  houses: Piece[];
  devices: Piece[];
}

function byUrgencyIn(parts: readonly HousePart[], alarms: Summary['alarms']): Summary['alarms'] {
  if (alarms.length <= 1) return alarms;
  const named = new Set(alarms.map(({ house_id }) => house_id));
  const troubled = parts.filter(({ house }) => named.has(house.id));
  const houses = troubled.map(({ house }) => JSON.parse(house.text));
  const latest_readings = troubled.flatMap(({ devices }) =>
    devices.map(({ text }) => JSON.parse(text)),
  );
  return byUrgency(alarms, housesOf({ houses, latest_readings, alarms }));
}

async function loadDraft(
  context: NotifyContext,
  {
    loadParts,
    standings,
    marks,
  }: { loadParts: LoadHouseParts; standings: Standings; marks: Marks },
  caller: Caller,
): Promise<Draft> {
  // The version is read first: a change that lands meanwhile then ends the next wait at once.
  const { farm, version } = await loadFarm(context, caller.farmId);
  const { parts, now } = await loadParts(caller);
  const lastDays = parts.flatMap((part) => part.lastDays);
  const reach = caller.kind === 'embed' ? undefined : await standings(caller.farmId, version);
  const alarms = await openAlertsOf(context.db, caller);
  const farms = caller.kind === 'user' ? await farmsInUse(context, caller.user.id) : undefined;
  const problem = context.problem();
  const rest: Omit<Summary, 'houses' | 'latest_readings'> = {
    version: shownVersion(version, problem),
    now: toIso(now),
    server_problem: problem,
    // A farm starts with its owner's name, and a partner's page is not told people's names.
    farm: caller.kind === 'embed' ? { ...farm, name: '' } : farm,
    role: caller.kind === 'user' ? caller.role : undefined,
    other_farms: farms?.filter(({ id }) => id !== farm.id).length,
    support_until: 'supportUntil' in caller ? toIso(caller.supportUntil ?? null) : undefined,
    alarms: byUrgencyIn(parts, alarms),
    nobody_reachable: reach?.isNobodyReachable,
    reach_untested: caller.kind === 'user' ? reach?.isUntested : undefined,
    last_updated: newestOf(parts.map(({ lastUpdated }) => lastUpdated)) ?? null,
    recent_readings_24h: lastDays.reduce((sum, { readings }) => sum + readings, 0),
    averages: byMetric((metric) => averageOf(lastDays, metric)),
    mark: problem ? undefined : marks.of(parts),
  };
  function toPiece<Shown>(
    written: Written,
    number: number,
    toStale: (shown: Shown) => Shown,
  ): Piece {
    if (!problem) return { number, ...written };
    const text = JSON.stringify(toStale(JSON.parse(written.text)));
    return { ...written, text, number: Number.POSITIVE_INFINITY };
  }
  return {
    opening: JSON.stringify(rest).slice(0, -'}'.length),
    houses: parts.map(({ house, number }) => toPiece(house, number, staleHouse)),
    devices: parts
      .flatMap(({ devices, number }) =>
        devices.map((device) => toPiece(device, number, staleDevice)),
      )
      .sort(byName),
  };
}

/** Some were between two requests when the change came, and ask a moment after the rest. */
const KEPT_FOR_MS = 250;

/** Callers with the same key are told the same, but for a display's own orders. */
function keyOf(caller: Caller, version: number): string {
  const who = caller.kind === 'user' ? [caller.user.id, caller.role] : caller.kind;
  return JSON.stringify([caller.farmId, version, caller.houses, who]);
}

interface Asked {
  /** It has waited for a change, as all of its farm's screens have. */
  wasHeld?: boolean;
  /** The `mark` of the summary that it has. */
  have?: string;
}

/** Gives the function that writes a caller's `Summary` as JSON. */
export function createSummaryWriter(
  context: NotifyContext,
): (caller: Caller, asked?: Asked) => Promise<string> {
  const marks = createMarks();
  const kept = {
    marks,
    loadParts: createHouseParts(context, marks),
    standings: createStandings(context),
  };
  const inHand = new Map<string, Promise<Draft>>();

  /** One change releases all of a farm's long polls, and they share one draft. */
  async function sharedDraft(caller: Caller): Promise<Draft> {
    const { version } = await loadFarm(context, caller.farmId);
    const key = keyOf(caller, shownVersion(version, context.problem()));
    const known = inHand.get(key);
    if (known) return known;
    const making = loadDraft(context, kept, caller);
    const forget = (): void => void inHand.delete(key);
    making.then(() => setTimeout(forget, KEPT_FOR_MS).unref(), forget);
    inHand.set(key, making);
    return making;
  }

  return async (caller, { wasHeld, have } = {}) => {
    const draft = await (wasHeld ? sharedDraft(caller) : loadDraft(context, kept, caller));
    const known = marks.newestIn(have);
    const list = (pieces: readonly Piece[]): string =>
      pieces.map(({ id, text, number }) => (number <= known ? `"${id}"` : text)).join();
    const orders = caller.kind === 'display' ? await loadOrders(context.db, caller) : null;
    const display = orders ? `,"display":${JSON.stringify(orders)}` : '';
    return `${draft.opening},"houses":[${list(draft.houses)}],"latest_readings":[${list(draft.devices)}]${display}}`;
  };
}
