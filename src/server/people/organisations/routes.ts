import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import {
  itemParamsSchema,
  newOrganisationSchema,
  organisationChangeSchema,
  organisationSchema,
  ownOrganisationSchema,
  ownOrganisationsSchema,
  personChangeSchema,
  wantedAlarmsSchema,
} from '../../../domain/api/organisations';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { userOf } from '../access/caller';
import { loadFarm } from '../farms/farms';
import { listPeople, organisationsOfFarm } from '../team/people';
import { ANY_USER, actIn } from './acting';
import { changePerson, deleteOrganisation, removeFarm } from './belonging';
import { listLinks } from './links';
import {
  createOrganisation,
  findOrganisation,
  listFarms,
  lockOrganisation,
  organisationNotFound,
  organisationsOf,
  setWantedAlarms,
} from './organisations';

export function organisationRoutes(api: Api, context: Context): void {
  const { db, commit, clock } = context;
  const config = ANY_USER;

  api.get(
    '/organisations',
    {
      config,
      schema: {
        summary: "The caller's organisations",
        response: { 200: ownOrganisationsSchema },
      },
    },
    async ({ caller }) => ({ organisations: await organisationsOf(db, userOf(caller).id) }),
  );

  api.post(
    '/organisations',
    {
      config,
      schema: {
        summary: 'Start an organisation, with the caller as its manager',
        body: newOrganisationSchema,
        response: { 201: ownOrganisationSchema },
      },
    },
    async ({ caller, body: { name } }, reply) => {
      const { timezone } = (await loadFarm(context, caller.farmId)).farm;
      const made = await commit((within) =>
        createOrganisation(within, { name, timezone }, userOf(caller).id, clock()),
      );
      return reply.status(201).send(made);
    },
  );

  api.get(
    '/organisations/:id',
    {
      config,
      schema: {
        summary: 'An organisation with its people, farms and open links',
        params: idParamsSchema,
        response: { 200: organisationSchema },
      },
    },
    async ({ caller, params }) => {
      const user = userOf(caller);
      const organisation = await findOrganisation(db, params.id, user.id, 'viewer');
      const actor = { organisation, user, now: clock() };
      return {
        ...organisation,
        people: await listPeople(db, organisation.id),
        farms: await listFarms(db, actor),
        links: organisation.role === 'manager' ? await listLinks(db, actor) : [],
      };
    },
  );

  api.put(
    '/organisations/:id',
    {
      config,
      schema: {
        summary: "Change an organisation's name or time zone",
        params: idParamsSchema,
        body: organisationChangeSchema,
        response: { 200: doneSchema },
      },
    },
    async (request) => {
      const { params, body } = request;
      await actIn(context, request, 'manager', async (within) => {
        if (Object.keys(body).length === 0) return;
        await within.db
          .updateTable('organisations')
          .set(body)
          .where('id', '=', params.id)
          .execute();
      });
      return done('Organisation changed');
    },
  );

  api.delete(
    '/organisations/:id',
    {
      config,
      schema: {
        summary: 'Delete an organisation. Its farms keep all that they have',
        params: idParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async (request) => {
      await actIn(context, request, 'manager', deleteOrganisation);
      return done('Organisation deleted');
    },
  );

  api.put(
    '/organisations/:id/people/:item',
    {
      config,
      schema: {
        summary: "Change a person's role in all of its farms",
        params: itemParamsSchema,
        body: personChangeSchema,
        response: { 200: doneSchema },
      },
    },
    async (request) => {
      const { params, body } = request;
      await actIn(context, request, 'manager', (within, actor) =>
        changePerson(within, actor, params.item, body.role),
      );
      return done('Role changed');
    },
  );

  api.delete(
    '/organisations/:id/people/:item',
    {
      config,
      schema: {
        summary: 'Take a person out. Anyone may take themselves out',
        params: itemParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async (request) => {
      const { item } = request.params;
      const least = item === userOf(request.caller).id ? 'viewer' : 'manager';
      await actIn(context, request, least, (within, actor) => changePerson(within, actor, item));
      return done('Person removed');
    },
  );

  api.delete(
    '/organisations/:id/farms/:item',
    {
      config,
      schema: {
        summary: 'Take a farm out',
        params: itemParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async (request) => {
      await actIn(context, request, 'manager', (within, actor) =>
        removeFarm(within, actor, request.params.item),
      );
      return done('Farm removed');
    },
  );

  api.put(
    '/organisations/:id/alarms',
    {
      config,
      schema: {
        summary: 'Choose the farms whose alarms the caller is sent',
        params: idParamsSchema,
        body: wantedAlarmsSchema,
        response: { 200: doneSchema },
      },
    },
    async (request) => {
      await actIn(context, request, 'worker', (within, actor) =>
        setWantedAlarms(within, actor, request.body.farms),
      );
      return done('Choice saved');
    },
  );

  api.delete(
    '/team/organisations/:id',
    {
      config: { allow: ['user'], role: 'owner' },
      schema: {
        summary: 'Take the farm out of an organisation',
        params: idParamsSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ caller, params }) => {
      await commit(async (within) => {
        await lockOrganisation(within, params.id);
        const joined = await organisationsOfFarm(within.db, caller.farmId);
        const organisation = joined.find(({ id }) => id === params.id);
        if (!organisation) throw organisationNotFound();
        const actor = { organisation, user: userOf(caller), now: clock() };
        await removeFarm(within, actor, caller.farmId);
      });
      return done('The farm has left the organisation');
    },
  );
}
