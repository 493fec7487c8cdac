import type { Selectable } from 'kysely';
import { DEFAULT_FLOCK_ALARMS } from '../../../domain/flocks/presets';
import { type FlockPlan, type Stay, staysOf } from '../../../domain/flocks/stays';
import { preparedForList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { FlocksTable } from '../tables';

export type FlockRow = Selectable<FlocksTable> & { timezone: string | null };

function selectFlocks(db: Database) {
  return db
    .selectFrom('flocks')
    .innerJoin('farms', 'farms.id', 'flocks.farm_id')
    .selectAll('flocks')
    .select('timezone')
    .orderBy('flocks.number');
}

export function toPlan(row: FlockRow): FlockPlan {
  return {
    id: row.id,
    name: row.name,
    preset: row.preset,
    placedOn: row.placed_on,
    timeZone: row.timezone ?? 'UTC',
    curve: JSON.parse(row.curve),
    alarms: { ...DEFAULT_FLOCK_ALARMS, ...JSON.parse(row.alarms) },
    enteredAt: row.created_at,
    endedAt: row.ended_at,
  };
}

export function flocksOfFarm(db: Database, farmId: string, id?: string): Promise<FlockRow[]> {
  const ofFarm = selectFlocks(db).where('farm_id', '=', farmId);
  return (id === undefined ? ofFarm : ofFarm.where('flocks.id', '=', id)).execute();
}

const flocksOfHouses = preparedForList('integer', (db, numbers) =>
  selectFlocks(db)
    .innerJoin('flock_houses', 'flock', 'flocks.number')
    .select('house')
    .where('house', 'in', numbers),
);

/** By house number. A house that never had a flock is left out. */
export async function loadStays(db: Database, houses: number[]): Promise<Map<number, Stay[]>> {
  const rows = await flocksOfHouses(db, houses);
  const plans = new Map<number, FlockPlan[]>();
  for (const row of rows) plans.set(row.house, [...(plans.get(row.house) ?? []), toPlan(row)]);
  return new Map([...plans].map(([house, flocks]) => [house, staysOf(flocks)]));
}
