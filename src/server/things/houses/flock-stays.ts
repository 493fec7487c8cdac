import { type Selectable, sql } from 'kysely';
import { DEFAULT_FLOCK_ALARMS } from '../../../domain/flocks/presets';
import { type FlockPlan, type Stay, staysOf } from '../../../domain/flocks/stays';
import { preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { FlockHousesTable, FlocksTable } from '../tables';

export type FlockRow = Selectable<FlocksTable> & { timezone: string | null };

function selectFlocks(db: Database) {
  return db
    .selectFrom('flocks')
    .innerJoin('farms', 'farms.id', 'flocks.farm_id')
    .selectAll('flocks')
    .select('timezone')
    .orderBy('flocks.number');
}

/** With a house's `days`, or else the flock's own first day. */
export function toPlan(
  row: FlockRow,
  days?: Pick<FlockHousesTable, 'placed_on' | 'ended_at'>,
): FlockPlan {
  return {
    id: row.id,
    name: row.name,
    preset: row.preset,
    placedOn: (days ?? row).placed_on,
    timeZone: row.timezone ?? 'UTC',
    curve: JSON.parse(row.curve),
    alarms: { ...DEFAULT_FLOCK_ALARMS, ...JSON.parse(row.alarms) },
    endedAt: days?.ended_at ?? null,
  };
}

export function flocksOfFarm(db: Database, farmId: string, id?: string): Promise<FlockRow[]> {
  const ofFarm = selectFlocks(db).where('farm_id', '=', farmId);
  return (id === undefined ? ofFarm : ofFarm.where('flocks.id', '=', id)).execute();
}

const flocksOfHouses = preparedForList('integer', (db, numbers) =>
  selectFlocks(db)
    .innerJoin('flock_houses', 'flock', 'flocks.number')
    .select(['house', 'flock_houses.placed_on as first_day', 'ended_at'])
    .where('is_displaced', '=', sql.lit(0 as const))
    .where('house', 'in', numbers),
);

/** By house number. A house that never had a flock is left out. */
export async function loadStays(db: Database, houses: number[]): Promise<Map<number, Stay[]>> {
  const rows = await flocksOfHouses(db, houses);
  const plans = new Map<number, FlockPlan[]>();
  for (const { house, first_day, ended_at, ...row } of rows) {
    const plan = toPlan(row, { placed_on: first_day, ended_at });
    plans.set(house, [...(plans.get(house) ?? []), plan]);
  }
  return new Map([...plans].map(([house, flocks]) => [house, staysOf(flocks)]));
}
