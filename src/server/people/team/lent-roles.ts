/** A role that is held through an organisation gives its people nothing that outlasts the farm's leaving. */
import type { Team } from '../../../domain/api/team';
import { isAtLeast } from '../../../domain/people/roles';
import type { Commit } from '../../platform/db/commit';
import { HttpError } from '../../platform/http/http-error';
import { grantIn } from '../access/grants';
import { organisationsOfFarm } from './people';

interface Giver {
  farmId: string;
  userId: string;
  now: number;
}

/**
 * The organisation through which alone the giver manages the farm, if any. It takes turns with the
 * changes to the team, so that a call that was under way as their role ended gives nothing.
 */
export async function lenderOf(
  commit: Commit,
  { farmId, userId, now }: Giver,
): Promise<Team['organisations'][number] | undefined> {
  await commit.hooks.onTeamChange(commit, farmId, now);
  const grant = await grantIn(commit.db, farmId, userId, now);
  if (!grant || !isAtLeast(grant.role, 'manager')) {
    throw new HttpError('role_too_low', 'Only someone who still manages the farm can give access.');
  }
  if (grant.through !== 'organisation') return undefined;
  return (await organisationsOfFarm(commit.db, farmId)).find(({ people }) =>
    people.some(({ user_id, role }) => user_id === userId && role === 'manager'),
  );
}

export async function assertMayAdmit(commit: Commit, giver: Giver, userId: string): Promise<void> {
  if ((await lenderOf(commit, giver))?.people.some(({ user_id }) => user_id === userId)) {
    const message =
      "Only one of the farm's own managers can give this to an organisation's people.";
    throw new HttpError('own_organisation', message);
  }
}
