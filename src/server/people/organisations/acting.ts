import type { FastifyRequest } from 'fastify';
import type { GivenRole } from '../../../domain/people/roles';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { userOf } from '../access/caller';
import { type Actor, findOrganisation, lockOrganisation, wakeOrganisation } from './organisations';

/** A role in the open farm counts for nothing here. `actIn` checks the one in the organisation. */
export const ANY_USER = { allow: ['user'], role: 'viewer' } as const;

/** Makes one change to the organisation that the path names, and wakes its screens. */
export function actIn<Result>(
  context: Context,
  { caller, params }: Pick<FastifyRequest, 'caller'> & { params: { id: string } },
  least: GivenRole,
  work: (commit: Commit, actor: Actor) => Promise<Result>,
): Promise<Result> {
  const user = userOf(caller);
  return context.commit(async (commit) => {
    await lockOrganisation(commit, params.id);
    const organisation = await findOrganisation(commit.db, params.id, user.id, least);
    await wakeOrganisation(commit, organisation.id);
    // The page that made the change waits on the caller's open farm.
    commit.touchFarm(caller.farmId);
    return work(commit, { organisation, user, now: context.clock() });
  });
}
