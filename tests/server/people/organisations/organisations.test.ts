import { expect, it } from 'vitest';
import { type Caller, type Json, newRegistration } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { hold } from '../../../support/hold';
import { addHouse, DAY, expectError, MINUTE } from '../../../support/house';
import { addBrowser, addWatchedHouse, LOOPBACK_ALLOWED } from '../../../support/listeners';
import { addOrganisation } from '../../../support/organisation';
import { join } from '../../../support/team';

const ACCEPT = '/organisation-links/accept';

describeServer(
  'an organisation',
  (server) => {
    async function withFarm() {
      const organisation = await addOrganisation(server);
      const house = await addHouse(server);
      return { organisation, ...house, farmId: await organisation.take(house.farm) };
    }

    it('shows an owner who would have access, who has, and who was given it since', async () => {
      const { organisation, farm } = await withFarm();
      const { manager, farmLink } = organisation;
      const vet = await organisation.addPerson('viewer');
      expect(await server.anonymous.post('/organisation-links/check', farmLink)).toEqual({
        organisation_name: 'Delta Poultry',
        invited_by: 'Test Farmer',
        role: null,
        people: ['manager', 'viewer'].map((role) => ({ name: 'Test Farmer', role })),
      });
      expect((await farm.get('/team')).organisations).toMatchObject([
        {
          name: 'Delta Poultry',
          people: [{ username: manager.username }, { username: vet.username }],
        },
      ]);
      expect((await farm.get('/team/changes')).changes.slice(0, 2)).toMatchObject([
        { action: 'organisation_access_changed', subject: vet.username },
        { action: 'organisation_joined', fields: [{ to: [manager.username] }] },
      ]);
      expectError(
        await farm.call('POST', ACCEPT, { body: farmLink }),
        409,
        'already_in_organisation',
      );
    });

    it('gives the stronger of two roles, and leaves a membership when it ends', async () => {
      const { organisation, farm, farmId } = await withFarm();
      const person = await organisation.addPerson('viewer');
      await join(server, farm, person, 'worker');
      const role = async () => (await person.inFarm(farmId).get('/dashboard/summary')).role;
      expect(await role()).toBe('worker');
      await organisation.manager.put(person.path, { role: 'manager' });
      expect(await role()).toBe('manager');
      await farm.put('/team/escalation', { people: [person.user.id], minutes: 10 });
      await farm.delete(`/team/organisations/${organisation.id}`);
      expect(await role()).toBe('worker');
      expect((await farm.get('/team')).escalation.people).toEqual([person.user.id]);
    });

    it.for([
      'the farm leaves',
      'the farm is taken out',
      'the person is taken out',
      'it is deleted',
    ])('ends access at once, on held requests too, when %s', async (way) => {
      const { organisation, farm, farmId, report } = await withFarm();
      const { manager, path, id } = organisation;
      await report({ temperature: 38 });
      const person = await organisation.addPerson('manager');
      const [inFarm, wall] = [person.inFarm(farmId), await organisation.addWall()];
      await farm.put('/team/escalation', { people: [person.user.id], minutes: 10 });
      const invitation = await inFarm.post('/team/invitations', { role: 'manager' });
      for (const each of [person, manager]) {
        const accepted = await each.call('POST', '/invitations/accept', { body: invitation });
        expectError(accepted, 409, 'own_organisation');
      }
      await inFarm.get('/notifications/bell');
      const [summary, list] = [await hold(inFarm), await hold(person, '/overview')];
      const onWall = await hold(wall, '/overview');

      if (way === 'the farm leaves') await farm.delete(`/team/organisations/${id}`);
      if (way === 'the farm is taken out') await manager.delete(`${path}/farms/${farmId}`);
      if (way === 'the person is taken out') await manager.delete(person.path);
      if (way === 'it is deleted') await manager.delete(path);

      expectError(await summary.answer, 404, 'farm_not_found');
      expect((await list.answer).body.farms).toMatchObject([{ role: 'owner' }]);
      const { status, body } = await onWall.answer;
      if (way === 'it is deleted') expect(status).toBe(401);
      else expect(body.farms).toHaveLength(way === 'the person is taken out' ? 1 : 0);
      expect(await farm.get('/team')).toMatchObject({
        invitations: [],
        escalation: { people: [] },
      });
      expect((await farm.summary()).alarms).toHaveLength(1);
    });

    it('gives its people nothing lasting, and leaves the farm its TVs and its own tokens', async () => {
      const { organisation, farm, farmId } = await withFarm();
      const [vet, hand] = [await organisation.addPerson('viewer'), await server.addFarm()];
      const inFarm = (await organisation.addPerson('manager')).inFarm(farmId);
      await join(server, farm, vet, 'viewer');
      await join(server, inFarm, hand, 'viewer');
      const promote = ({ user }: Json) =>
        inFarm.call('PUT', `/team/members/${user.id}`, { body: { role: 'manager' } });
      expectError(await promote(vet), 409, 'own_organisation');
      expect((await promote(hand)).status).toBe(200);

      const make = async (maker: Caller, kind: string) =>
        server.as((await maker.post('/access-tokens', { name: kind, kind })).token);
      const readers = [
        await make(inFarm, 'embed'),
        await make(await make(inFarm, 'issuer'), 'embed'),
        await make(inFarm, 'display'),
        await make(farm, 'embed'),
      ];
      await farm.delete(`/team/organisations/${organisation.id}`);
      const answers = await Promise.all(readers.map((each) => each.call('GET', '/houses')));
      expect(answers.map(({ status }) => status)).toEqual([401, 401, 200, 200]);
      expect((await farm.get('/team/changes')).changes.slice(0, 3)).toMatchObject(
        ['organisation_left', 'token_revoked', 'token_revoked'].map((action) => ({ action })),
      );
    });

    it('tells its people only where they ask or are listed, and nothing once the farm has left', async () => {
      const { id, path, take, addPerson } = await addOrganisation(server);
      const { farm, read, browser } = await addWatchedHouse(server);
      const farms = [await take(farm)];
      const people = [
        await addPerson('worker'),
        await addPerson('worker'),
        await addPerson('manager'),
      ];
      const [asker, listed] = people;
      const browsers = [...(await Promise.all(people.map(addBrowser))), browser];
      const counts = () => browsers.map(({ requests }) => requests.length);
      await asker.put(`${path}/alarms`, { farms });
      await farm.put('/team/escalation', { people: [listed.user.id], minutes: 5 });
      expect((await listed.get(path)).farms).toMatchObject([
        { wants_alarms: false, is_told_anyway: true },
      ]);
      const foreign = { farms: [(await asker.get('/farm')).id] };
      expectError(
        await asker.call('PUT', `${path}/alarms`, { body: foreign }),
        404,
        'farm_not_found',
      );

      await read({ temperature: 38 });
      expect(counts()).toEqual([1, 1, 0, 0]);
      expect(JSON.stringify(await browsers[0].messages())).toContain(`farm=${farms[0]}`);

      await farm.delete(`/team/organisations/${id}`);
      await server.deliver(20 * MINUTE);
      expect(counts().slice(0, 3)).toEqual([1, 1, 0]);
      expect(browser.requests.length).toBeGreaterThan(0);
    });

    it('keeps a manager, lets anyone else leave, and ends the links of a manager who has gone', async () => {
      const { manager, path, addPerson, farmLink } = await addOrganisation(server);
      const self = `${path}/people/${manager.user.id}`;
      expectError(await manager.call('DELETE', self), 409, 'last_manager');
      expectError(
        await manager.call('PUT', self, { body: { role: 'worker' } }),
        409,
        'last_manager',
      );
      const viewer = await addPerson('viewer');
      await viewer.delete(viewer.path);
      expect((await viewer.get('/organisations')).organisations).toEqual([]);
      await addPerson('manager');
      await manager.delete(self);
      expectError(await viewer.call('POST', ACCEPT, { body: farmLink }), 400, 'invalid_invitation');
    });

    it("lets one person in by a person's link, also with a new account, and none after a week", async () => {
      const { manager, path, farmLink } = await addOrganisation(server);
      const { token } = await manager.post(`${path}/links`, { role: 'worker' });
      expectError(
        await manager.call('POST', ACCEPT, { body: { token } }),
        409,
        'already_in_organisation',
      );
      const { username } = await server.register({ invitation: token });
      const { people } = await manager.get(path);
      expect(people.map((each: Json) => [each.username, each.account])).toContainEqual([
        username,
        'pending',
      ]);
      const body = newRegistration({ invitation: token });
      expectError(
        await server.anonymous.call('POST', '/auth/register', { body }),
        400,
        'invalid_invitation',
      );
      server.clock.advance(7 * DAY);
      const late = await server.anonymous.call('POST', '/organisation-links/check', {
        body: farmLink,
      });
      expectError(late, 400, 'invalid_invitation');
    });
  },
  LOOPBACK_ALLOWED,
);
