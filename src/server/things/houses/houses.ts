import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import { newHouseState } from '../../../domain/alarms/watch-state';
import { byName } from '../../../domain/text/name-order';
import type { Scope } from '../../people/access/caller';
import type { Database } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import type { HouseStatesTable, HousesTable } from '../tables';

export type HouseRow = Selectable<HousesTable & HouseStatesTable>;

export function houseNotFound(): HttpError {
  return new HttpError('house_not_found', 'There is no such house in this farm.');
}

function selectInScope(db: Database, { farmId, houses }: Scope) {
  const ofFarm = db
    .selectFrom('houses')
    .innerJoin('house_states', 'house', 'number')
    .selectAll()
    .where('farm_id', '=', farmId)
    .where('deleted_at', 'is', null);
  return houses ? ofFarm.where('number', 'in', houses) : ofFarm;
}

/** Those with no device too. */
export async function listHouses(db: Database, scope: Scope): Promise<HouseRow[]> {
  return (await selectInScope(db, scope).orderBy('number').execute()).sort(byName);
}

export async function findHouse(db: Database, scope: Scope, id: string): Promise<HouseRow> {
  const house = await selectInScope(db, scope)
    .where('id', '=', id.toLowerCase())
    .executeTakeFirst();
  if (!house) throw houseNotFound();
  return house;
}

export async function addHouse(
  db: Database,
  farmId: string,
  name: string,
  now: number,
): Promise<Pick<HouseRow, 'number' | 'id'>> {
  const house = await db
    .insertInto('houses')
    .values({ id: randomUUID(), farm_id: farmId, name, created_at: now })
    .returning(['number', 'id'])
    .executeTakeFirstOrThrow();
  const state = { house: house.number, watch: JSON.stringify(newHouseState()), condition: '' };
  await db.insertInto('house_states').values(state).execute();
  return house;
}
