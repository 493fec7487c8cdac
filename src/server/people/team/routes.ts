import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import {
  changesQuerySchema,
  changesSchema,
  escalationSchema,
  memberChangeSchema,
  memberSchema,
  supportGrantSchema,
  supportSchema,
  teamSchema,
} from '../../../domain/api/team';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { userOf } from '../access/caller';
import { authorOf, listChanges } from '../audit/change-log';
import { loadEscalationList } from './escalation-list';
import { listInvitations } from './invitations';
import { changeEscalation, changeMember, listMembers, removeMember } from './members';
import { organisationsOfFarm } from './people';
import { endSupport, grantSupport, supportUntil } from './support';

export function teamRoutes(api: Api, { db, commit, clock }: Context): void {
  const config = { allow: ['user'], role: 'manager' } as const;

  api.get(
    '/team',
    {
      config,
      schema: {
        summary: "The farm's members, open invitations, escalation list and organisations",
        response: { 200: teamSchema },
      },
    },
    async ({ caller: { farmId } }) => ({
      members: await listMembers(db, farmId, clock()),
      invitations: await listInvitations(db, farmId, clock()),
      escalation: await loadEscalationList(db, farmId),
      organisations: await organisationsOfFarm(db, farmId),
      support_until: await supportUntil(db, farmId, clock()),
    }),
  );

  api.put(
    '/team/members/:id',
    {
      config,
      schema: {
        summary: "Change a member's role or end date",
        params: idParamsSchema,
        body: memberChangeSchema,
        response: { 200: memberSchema },
      },
    },
    ({ caller, params, body }) => {
      const author = { ...authorOf(caller, clock()), userId: userOf(caller).id };
      return commit((within) => changeMember(within, author, params.id, body));
    },
  );

  api.delete(
    '/team/members/:id',
    {
      config,
      schema: {
        summary: "End a member's access and alarms",
        params: idParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, params }) => {
      await commit((within) => removeMember(within, authorOf(caller, clock()), params.id));
      return done('Member removed');
    },
  );

  api.delete(
    '/team/membership',
    {
      config: { ...config, role: 'viewer' },
      schema: {
        summary: 'Leave the farm',
        response: { 200: doneSchema },
      },
    },
    async ({ caller }) => {
      await commit((within) => removeMember(within, authorOf(caller, clock()), userOf(caller).id));
      return done('You have left the farm');
    },
  );

  api.put(
    '/team/escalation',
    {
      config,
      schema: {
        summary: 'Set who is told of an alarm, in which order',
        body: escalationSchema,
        response: { 200: escalationSchema },
      },
    },
    async ({ caller, body }) => {
      await commit((within) => changeEscalation(within, authorOf(caller, clock()), body));
      return body;
    },
  );

  api.put(
    '/team/support',
    {
      config,
      schema: {
        summary: "Make the server's admins viewers of the farm, for some hours from now",
        body: supportGrantSchema,
        response: { 200: supportSchema },
      },
    },
    async ({ caller, body: { hours } }) => ({
      support_until: await commit((within) =>
        grantSupport(within, authorOf(caller, clock()), hours),
      ),
    }),
  );

  api.delete(
    '/team/support',
    { config, schema: { summary: 'End support access now', response: { 200: doneSchema } } },
    async ({ caller }) => {
      await commit((within) => endSupport(within, authorOf(caller, clock())));
      return done('Support access ended');
    },
  );

  api.get(
    '/team/changes',
    {
      config,
      schema: {
        summary: 'Who changed what, newest first',
        querystring: changesQuerySchema,
        response: { 200: changesSchema },
      },
    },
    ({ caller, query }) => listChanges(db, caller.farmId, query),
  );
}
