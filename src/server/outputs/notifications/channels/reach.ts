import type { Reach } from '../../../../domain/api/notifications';
import type { SendProblem } from '../../../../domain/codes/notifications';
import { hearsCritical } from '../../../../domain/notifications/first-notice';
import { SECOND_MS } from '../../../../domain/time/durations';
import { loadEscalationList } from '../../../people/team/escalation-list';
import type { Database } from '../../../platform/db/tables';
import { audienceOf, waitsForList } from '../notices/audience';
import type { Target } from './channel';
import { targetsOf } from './channels';
import type { NotifyContext } from './config';

export async function problemsOf(
  db: Database,
  targets: readonly Pick<Target, 'id' | 'problem'>[],
): Promise<Map<string, SendProblem>> {
  if (targets.length === 0) return new Map();
  const ids = targets.map(({ id }) => id);
  const rows = await db
    .selectFrom('failing_targets')
    .selectAll()
    .where('target', 'in', ids)
    .execute();
  const problems = new Map(rows.map(({ target, problem }) => [target, problem]));
  for (const { id, problem } of targets) if (problem) problems.set(id, problem);
  return problems;
}

/** Who a critical alarm would reach now. A target whose last attempt failed does not count. */
export async function loadReach(context: NotifyContext, farmId: string): Promise<Reach> {
  const audience = await audienceOf(context.db, farmId, context.clock());
  const targets = await targetsOf(context, audience);
  const problems = await problemsOf(context.db, targets);
  const working = targets.filter(({ id }) => !problems.has(id));

  const everyone = audience
    .filter((listener) => listener.kind === 'person')
    .map(({ id, name, fullName, settings, contacts = [] }) => {
      const own = targets.filter(({ listener }) => listener === id);
      return {
        user_id: id,
        username: name,
        name: fullName,
        reachable: hearsCritical(settings) && own.some((target) => working.includes(target)),
        switched_off: !hearsCritical(settings),
        browsers: own.filter(({ channel }) => channel === 'push').length,
        email: own.some(({ channel }) => channel === 'email'),
        contacts: contacts.map(({ channel }) => channel),
        problem: own.map((target) => problems.get(target.id)).find(Boolean) ?? null,
      };
    });
  // Those off the list are told only when nobody on it can be.
  const list = await loadEscalationList(context.db, farmId);
  const listWorks = everyone.some((each) => each.reachable && list.people.includes(each.user_id));
  const waiting = audience.filter(waitsForList).map(({ id }) => id);
  const people = everyone.map((person) => {
    const off_list =
      listWorks && waiting.includes(person.user_id) && !list.people.includes(person.user_id);
    return { ...person, off_list, reachable: person.reachable && !off_list };
  });
  const working_webhooks = working.filter(({ channel }) => channel === 'webhook').length;
  const working_groups = audience.filter(
    ({ id, kind }) => kind === 'group' && working.some(({ listener }) => listener === id),
  ).length;
  const nobody_reachable =
    working_webhooks + working_groups === 0 && !people.some(({ reachable }) => reachable);
  return { nobody_reachable, people, working_webhooks, working_groups };
}

interface Standing {
  isNobodyReachable: boolean;
  isUntested: boolean;
}

async function loadStanding(context: NotifyContext, farmId: string): Promise<Standing> {
  const tested = context.db.selectFrom('tested_farms').select('farm_id');
  return {
    isNobodyReachable: (await loadReach(context, farmId)).nobody_reachable,
    isUntested: !(await tested.where('farm_id', '=', farmId).executeTakeFirst()),
  };
}

export type Standings = (farmId: string, version: number) => Promise<Standing>;

/** Time alone can end a membership, and then the version follows a moment later. */
const STANDING_KEPT_MS = 30 * SECOND_MS;

/** A change in a farm's reach raises its version, so all its screens share one look-up. */
export function createStandings(context: NotifyContext): Standings {
  const known = new Map<string, { version: number; at: number; standing: Promise<Standing> }>();
  return (farmId, version) => {
    const last = known.get(farmId);
    const at = context.clock();
    if (last?.version === version && Math.abs(at - last.at) < STANDING_KEPT_MS)
      return last.standing;
    const standing = loadStanding(context, farmId);
    known.set(farmId, { version, at, standing });
    standing.catch(() => known.delete(farmId));
    return standing;
  };
}
