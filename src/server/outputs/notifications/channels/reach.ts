import type { Reach } from '../../../../domain/api/notifications';
import type { SendProblem } from '../../../../domain/codes/notifications';
import { hearsCritical } from '../../../../domain/notifications/decide';
import { loadEscalationList } from '../../../people/team/escalation-list';
import type { Database } from '../../../platform/db/tables';
import { audienceOf } from '../notices/audience';
import { targetsOf } from './channels';
import type { NotifyContext } from './config';

export async function problemsOf(
  db: Database,
  targets: readonly { id: string }[],
): Promise<Map<string, SendProblem>> {
  if (targets.length === 0) return new Map();
  const ids = targets.map(({ id }) => id);
  const rows = await db
    .selectFrom('failing_targets')
    .selectAll()
    .where('target', 'in', ids)
    .execute();
  return new Map(rows.map(({ target, problem }) => [target, problem]));
}

/** Who a critical alarm would reach now. A target whose last attempt failed does not count. */
export async function loadReach(context: NotifyContext, farmId: string): Promise<Reach> {
  const audience = await audienceOf(context.db, farmId, context.clock());
  const targets = await targetsOf(context, audience);
  const problems = await problemsOf(context.db, targets);
  const working = targets.filter(({ id }) => !problems.has(id));

  const everyone = audience
    .filter((listener) => listener.kind === 'person')
    .map(({ id, name, fullName, settings }) => {
      const own = targets.filter(({ listener }) => listener === id);
      return {
        user_id: id,
        username: name,
        name: fullName,
        reachable: hearsCritical(settings) && own.some((target) => working.includes(target)),
        switched_off: !hearsCritical(settings),
        browsers: own.filter(({ channel }) => channel === 'push').length,
        email: own.some(({ channel }) => channel === 'email'),
        problem: own.map((target) => problems.get(target.id)).find(Boolean) ?? null,
      };
    });
  // Those off the list are told only when nobody on it can be.
  const list = await loadEscalationList(context.db, farmId);
  const listWorks = everyone.some((each) => each.reachable && list.people.includes(each.user_id));
  const people = everyone.map((person) => {
    const off_list = listWorks && !list.people.includes(person.user_id);
    return { ...person, off_list, reachable: person.reachable && !off_list };
  });
  const working_webhooks = working.filter(({ channel }) => channel === 'webhook').length;
  const nobody_reachable = working_webhooks === 0 && !people.some(({ reachable }) => reachable);
  return { nobody_reachable, people, working_webhooks };
}
