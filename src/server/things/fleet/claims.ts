/** What an admin may know of the farms that hold serials, and of their devices. Never a reading. */
import { sql } from 'kysely';
import { isBatteryLow } from '../../../domain/alarms/fault-alarms';
import {
  type DeviceRules,
  type DeviceState,
  deviceStateOf,
} from '../../../domain/alarms/watch-state';
import type { FleetDevice } from '../../../domain/api/fleet';
import type { FleetState } from '../../../domain/codes/fleet';
import { fleetStateOf, mayBeFaulty } from '../../../domain/health/fleet-state';
import { preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { loadSensors } from '../houses/sensors';

/** A serial's device, by what the fleet is filtered on. */
export interface Claim {
  state: FleetState;
  firmware: string | null;
  battery: 'low' | 'good' | null;
}

export interface Holder {
  farm: NonNullable<FleetDevice['farm']>;
  owner: FleetDevice['owner'];
}

export function claimOf(state: DeviceState, rules: DeviceRules, now: number): Claim {
  const level = isBatteryLow(state) ? 'low' : 'good';
  return {
    state: fleetStateOf(state, rules, now),
    firmware: state.info?.firmware ?? null,
    battery: state.info?.battery === undefined ? null : level,
  };
}

const devicesOfFarms = preparedForList('text', (db, farms) =>
  db
    .selectFrom('devices')
    .innerJoin('placements', 'placements.device', 'devices.number')
    .innerJoin('house_states', 'house_states.house', 'placements.house')
    .select(['devices.number', 'name', 'farm_id', 'catalogue_id', 'watch'])
    .select('offline_after_seconds as offlineAfterSeconds')
    .select(
      sql<string>`devices.number || ' ' || condition || (
        select count(*) || ' ' || coalesce(max(alarms.number), 0) from alarms
        where alarms.house = placements.house and resolved_at is null
      )`.as('sign'),
    )
    .where('farm_id', 'in', farms)
    .where('archived_at', 'is', null)
    .where('ended_at', 'is', null),
);

interface Holding {
  farmId: string;
  entryId: string;
  /** Of its house's condition and open alarms. While this stays, so does the claim, firmware aside. */
  sign: string;
  /** Left out where it is known. */
  claim?: Claim;
}

export async function loadHoldings(
  db: Database,
  farms: readonly string[],
  now: number,
  isKnown: (holding: Holding) => boolean,
): Promise<Holding[]> {
  const rows = await devicesOfFarms(db, farms);
  const holdings = rows.map(
    ({ farm_id, catalogue_id, sign }): Holding => ({
      farmId: farm_id,
      entryId: catalogue_id,
      sign,
    }),
  );
  const devices = rows.flatMap((row, place) => {
    const holding = holdings[place] as Holding;
    if (isKnown(holding)) return [];
    return { row, holding, state: deviceStateOf(JSON.parse(row.watch), row.number) };
  });
  const doubted = devices.filter(({ row, state }) => mayBeFaulty(state, row, now));
  const sensors = await loadSensors(
    db,
    doubted.map(({ row }) => row.number),
  );
  for (const { row, holding, state } of devices) {
    const { number, name, offlineAfterSeconds } = row;
    const rules = { number, name, offlineAfterSeconds, sensors: sensors.get(number) ?? [] };
    holding.claim = claimOf(state, rules, now);
  }
  return holdings;
}

const ownersOfFarms = preparedForList('text', (db, farms) =>
  db
    .selectFrom('farms')
    .innerJoin('memberships', 'farm_id', 'farms.id')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['farms.id', 'farms.name as farm', 'users.name', 'username', 'email', 'phone'])
    .where('farms.id', 'in', farms)
    .where('memberships.role', '=', sql.lit('owner' as const)),
);

/** By farm id. */
export async function loadHolders(
  db: Database,
  farms: readonly string[],
): Promise<Map<string, Holder>> {
  const rows = await ownersOfFarms(db, farms);
  return new Map(rows.map(({ id, farm, ...owner }) => [id, { farm: { id, name: farm }, owner }]));
}
