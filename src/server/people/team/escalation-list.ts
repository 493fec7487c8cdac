import type { Escalation } from '../../../domain/api/team';
import { ESCALATION_MINUTES } from '../../../domain/people/escalation';
import type { Database } from '../../platform/db/tables';

export async function loadEscalationList(db: Database, farmId: string): Promise<Escalation> {
  const lists = db.selectFrom('escalation_lists').selectAll();
  const row = await lists.where('farm_id', '=', farmId).executeTakeFirst();
  return {
    people: JSON.parse(row?.people ?? '[]'),
    minutes: row?.minutes ?? ESCALATION_MINUTES.usual,
  };
}

export async function storeEscalationList(
  db: Database,
  farmId: string,
  { people, minutes }: Escalation,
): Promise<void> {
  const list = { people: JSON.stringify(people), minutes };
  await db
    .insertInto('escalation_lists')
    .values({ farm_id: farmId, ...list })
    .onConflict((conflict) => conflict.column('farm_id').doUpdateSet(list))
    .execute();
}
