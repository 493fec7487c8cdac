/** A farm's share of the overview. It is worked out once after each change, however many ask. */
import { describeHouse } from '../../../domain/alarms/house-view';
import type { OverviewFarm } from '../../../domain/api/overview';
import { needsALook } from '../../../domain/codes/standings';
import { housesOf } from '../../../domain/condition/shown-house';
import {
  byStanding,
  farmStanding,
  houseStanding,
  type Ranked,
} from '../../../domain/condition/standing';
import { byUrgency, urgencyOf } from '../../../domain/condition/urgency';
import { MINUTE_MS, SECOND_MS } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import type { Database } from '../../platform/db/tables';
import { createTurns } from '../../platform/runtime/turns';
import { eachDevice, listWatches } from '../../things/houses/watches';
import { openAlertsOf } from '../../watching/alarms/alerts';
import { toLatestReading } from '../summary/latest-readings';
import type { Marks } from '../summary/marks';

/** A farm as its row stands now. */
export interface FarmState extends Pick<OverviewFarm, 'id' | 'name' | 'role'> {
  version: number;
  /** Time has changed one of its houses, and the watchdog has not yet raised the version. */
  isOverdue: boolean;
}

export interface FarmPart extends Ranked {
  farm: FarmState;
  number: number;
  madeAt: number;
  /** An `OverviewFarm` with no role, as JSON. */
  text: string;
}

/** Worst first. With `hasNews`, values that have only aged are not waited for. */
type LoadFarmParts = (farms: readonly FarmState[], hasNews: boolean) => Promise<FarmPart[]>;

const WORST_HOUSES = 3;
/** Values change with no new version. A farm in trouble shows some, and a calm one none. */
const TROUBLED_FOR_MS = 20 * SECOND_MS;
const CALM_FOR_MS = MINUTE_MS;
/** No part is sent when it is older, even with news. */
const MAX_AGE_MS = 3 * MINUTE_MS;
const FORGET_AFTER_MS = 10 * MINUTE_MS;
/** More farms than this take turns with the server's other work. */
const MAX_FARMS_AT_ONCE = 5;

async function describeFarm(db: Database, { id, name }: FarmState, clock: () => number) {
  const scope = { farmId: id, houses: null };
  const all = await listWatches(db, scope);
  const watches = all.filter(({ devices }) => devices.length > 0);
  const alarms = await openAlertsOf(db, scope);
  const now = clock();
  const houses = watches.map((watch) => describeHouse(watch, now));
  const latest_readings = eachDevice(watches).map((watch) =>
    toLatestReading(watch, undefined, now),
  );
  const shown = housesOf({ houses, latest_readings, alarms });
  const ranked = shown
    .map((house) => ({
      id: house.house_id,
      name: house.name,
      status: houseStanding(house),
      urgency: urgencyOf(house),
    }))
    .sort(byStanding);
  const worst = ranked.filter(needsALook).slice(0, WORST_HOUSES);
  const isWorst = (houseId: string): boolean => worst.some((house) => house.id === houseId);
  const described: OverviewFarm = {
    id,
    name,
    status: farmStanding(shown, alarms),
    houses: ranked.map(({ urgency: _, ...house }) => house),
    alarms: byUrgency(alarms, shown),
    worst: {
      houses: houses.filter((house) => isWorst(house.id)),
      latest_readings: latest_readings.filter(({ house_id }) => isWorst(house_id)),
    },
  };
  const urgency = ranked[0]?.urgency ?? { tier: 'empty' };
  return { name, status: described.status, urgency, madeAt: now, text: JSON.stringify(described) };
}

export function createFarmParts(
  { db, longReads, clock, log }: Context,
  marks: Marks,
): LoadFarmParts {
  const kept = new Map<string, FarmPart>();
  const inTurn = createTurns();
  let isRefreshing = false;

  function isWrong({ id, version, isOverdue }: FarmState): boolean {
    const part = kept.get(id);
    if (!part || part.farm.version < version || isOverdue) return true;
    return clock() < part.madeAt || clock() - part.madeAt >= MAX_AGE_MS;
  }

  function isAged(farm: FarmState): boolean {
    const part = kept.get(farm.id);
    if (!part || isWrong(farm)) return true;
    return clock() - part.madeAt >= (needsALook(part) ? TROUBLED_FOR_MS : CALM_FOR_MS);
  }

  async function make(reader: Database, asked: FarmState): Promise<void> {
    if (!isAged(asked)) return;
    const before = kept.get(asked.id);
    const farm = before && before.farm.version > asked.version ? before.farm : asked;
    const part = await describeFarm(reader, farm, clock);
    // A new version may have brought a new role, which the text leaves out.
    const isAsBefore = before?.text === part.text && before.farm.version === farm.version;
    kept.set(farm.id, { ...part, farm, number: isAsBefore ? before.number : marks.next() });
  }

  /** One after another within a farm, or a slow load could put an older part in place of a newer. */
  async function refresh(farms: readonly FarmState[]): Promise<void> {
    const reader = farms.length > MAX_FARMS_AT_ONCE ? longReads : db;
    for (const farm of farms) await inTurn(farm.id, () => make(reader, farm));
  }

  function refreshAfterAnswer(farms: readonly FarmState[]): void {
    if (isRefreshing || farms.length === 0) return;
    isRefreshing = true;
    setImmediate(async () => {
      await refresh(farms).catch((err) => log.warn({ err }, 'The overview was not refreshed'));
      isRefreshing = false;
    });
  }

  return async (farms, hasNews) => {
    const oldest = clock() - FORGET_AFTER_MS;
    for (const [id, { madeAt }] of kept) if (madeAt < oldest) kept.delete(id);
    await refresh(farms.filter(hasNews ? isWrong : isAged));
    if (hasNews) refreshAfterAnswer(farms.filter(isAged));
    // All at one moment, so that no part is left out with a number below the highest here.
    const parts = farms.map((farm) => ({ ...(kept.get(farm.id) as FarmPart), farm }));
    return parts.sort(byStanding);
  };
}
