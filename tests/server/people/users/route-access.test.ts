import { beforeAll, expect, it } from 'vitest';
import { type Caller, createCaller } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { withDatabase } from '../../../support/database';
import { addOrganisation } from '../../../support/organisation';
import { PRIVATE_MARK, prepareRoutes, type Route } from '../../../support/routes';
import { addMember } from '../../../support/team';

// A route is closed to every caller in this file unless one of these lists opens it.
const FOR_ANYONE = [
  'GET /openapi.json',
  'POST /auth/register',
  'POST /auth/login',
  'POST /auth/check-reset-link',
  'POST /auth/reset-password',
  'POST /invitations/check',
  'POST /organisation-links/check',
  'POST /pairings',
  'POST /v1/{key}/telemetry',
  'POST /pairings/check',
  'GET /notifications/vapid-key-public',
  'POST /notifications/acknowledge',
];
const FOR_READ_ONLY_TOKENS = [
  'GET /dashboard/summary',
  'GET /devices/health',
  'GET /dashboard/plain',
  'GET /devices/{id}/readings',
  'GET /devices/{id}/sensor-health',
  'GET /devices/{id}/settings',
  'GET /houses',
  'GET /houses/{id}',
  'GET /houses/{id}/readings',
  'GET /houses/{id}/series',
  'GET /houses/{id}/settings',
  'GET /readings',
  'GET /readings/{id}',
  'GET /readings/export.csv',
  'GET /readings/latest',
  'GET /readings/series',
  'GET /sensor-alerts',
  'GET /stats',
];
const FOR_EMBED_TOKENS = ['GET /access-tokens/self'];
const FOR_ISSUERS = ['POST /access-tokens'];
const FOR_DEVICE_KEYS = ['POST /ingest', 'POST /devices/{id}/history'];
/** What its path names belongs to no farm. */
const FOR_ANY_USER = ['GET /devices/check-serial/{serial}'];
/** Any other read is for every member of the farm. */
const READS_FOR_MANAGERS =
  /^GET \/(access-tokens|displays|webhooks|team|notifications\/reach|devices\/(check-serial|\{id\}\/(connection|messages|imports)))/;
/** Any other change is for managers. These touch only the caller's own things. */
const CHANGES_FOR_VIEWERS = [
  'PUT /auth/profile',
  'POST /auth/change-password',
  'POST /invitations/accept',
  'POST /organisations',
  'POST /organisation-links/accept',
  'DELETE /team/membership',
  'PUT /notifications/bell',
  'PUT /notifications/settings',
  'POST /notifications/subscribe',
  'POST /notifications/unsubscribe',
  'POST /notifications/verify',
  'POST /notifications/test',
  'POST /notifications/contacts/{id}/confirm',
  'PUT /notifications/contacts/{id}',
  'DELETE /notifications/contacts/{id}',
  'PUT /sensor-alerts/mark-all-read',
  'PUT /sensor-alerts/{id}/read',
];
const CHANGES_FOR_WORKERS = [
  ...CHANGES_FOR_VIEWERS,
  'POST /sensor-alerts/{id}/acknowledge',
  'POST /notifications/contacts',
  'POST /notifications/contacts/{id}/test',
];
const FOR_OWNERS = ['DELETE /team/organisations/{id}'];
const FOR_WALLS = ['GET /overview'];
/** These go by the role in the organisation. Any other of its routes is for its managers. */
const IN_ORGANISATION: Record<string, string[]> = {
  viewer: ['GET /organisations/{id}'],
  worker: ['GET /organisations/{id}', 'PUT /organisations/{id}/alarms'],
};
const FOR_ADMINS = /^\/(admin\/|auth\/(users|pending-users|approve-user))/;

const MANAGERS_THINGS = new RegExp(
  `${PRIVATE_MARK} (token|display|invitation)|https://${PRIVATE_MARK}`,
);

const REFUSED = { unknown: [401], noRight: [403], hidden: [404], either: [403, 404] };
const GUARDS_REFUSALS = ['invalid_token', 'role_too_low', 'farm_not_found'];
const LET_IN = [200, 201, 202, 204];

const isForAdmins = (route: Route) => FOR_ADMINS.test(route.template);
const isOfOrganisation = (route: Route) => route.template.startsWith('/organisations/');
const namesAThing = (route: Route) =>
  route.template.includes('{') && !FOR_ANY_USER.includes(route.name);

describeServer('every route', (server) => {
  let walked: Awaited<ReturnType<typeof prepareRoutes>>;
  let routes: Route[];

  async function prepare() {
    walked = await prepareRoutes(server);
    // Or a first message would change the farm while a test watches it.
    await server.deliver(0);
    routes = walked.routes.filter((route) => !FOR_ANYONE.includes(route.name));
  }
  beforeAll(prepare);

  /** Gives a line for each answer whose status is not expected, or that shows the walked farm. */
  async function walk(
    caller: Caller,
    some: Route[],
    expected: (route: Route) => number[] | 'any',
    headers?: Record<string, string>,
  ) {
    expect(some.length).toBeGreaterThan(0);
    const faults: string[] = [];
    for (const route of some) {
      const answer = await caller.call(route.method, route.path, { body: route.body(), headers });
      const statuses = expected(route);
      const text = JSON.stringify(answer.body);
      const isExpected =
        statuses === 'any' ? answer.status < 500 : statuses.includes(answer.status);
      if (!isExpected) faults.push(`${route.name} gave ${answer.status}: ${text.slice(0, 120)}`);
      if (text.includes(PRIVATE_MARK)) faults.push(`${route.name} leaked: ${text.slice(0, 120)}`);
    }
    return faults;
  }

  const outside = (list: string[]) => routes.filter((route) => !list.includes(route.name));
  const inside = (list: string[]) => routes.filter((route) => list.includes(route.name));
  const intoTheFarm = async () => ({ 'x-farm-id': (await walked.farm.get('/farm')).id });
  const farmAsItIs = () =>
    Promise.all(
      ['/dashboard/summary', '/devices', '/access-tokens'].map((path) => walked.farm.get(path)),
    );

  it('is walked in a way that would notice an open door and a leak', async () => {
    const summary = inside(['GET /dashboard/summary']);
    expect(await walk(walked.farm, summary, () => REFUSED.noRight)).toEqual([
      expect.stringContaining('gave 200'),
      expect.stringContaining('leaked'),
    ]);
  });

  it('refuses a caller with no credential, or a made-up one', async () => {
    const altered = walked.farm.token.replace(/\.[^.]+$/, '.made-up');
    const madeUp = ['fcd_made-up', 'fct_made-up', altered].map(server.as);
    for (const caller of [server.anonymous, ...madeUp]) {
      expect(await walk(caller, routes, () => REFUSED.unknown)).toEqual([]);
    }
  });

  it('refuses a pending user, even one who holds a token', async () => {
    const pending = await server.addFarm();
    await withDatabase(server, (db) =>
      db.updateTable('users').set({ approved: 0 }).where('id', '=', pending.user.id).execute(),
    );
    expect(await walk(pending, routes, () => REFUSED.noRight)).toEqual([]);
  });

  it("hides a farm's things from another farm's user, and from an admin", async () => {
    const before = await farmAsItIs();
    const [stranger, admin] = [await server.addFarm(), await server.admin()];
    expect(await walk(stranger, routes.filter(isForAdmins), () => REFUSED.noRight)).toEqual([]);

    const ofFarms = routes.filter((route) => !isForAdmins(route));
    for (const caller of [stranger, admin]) {
      expect(await walk(caller, ofFarms.filter(namesAThing), () => REFUSED.hidden)).toEqual([]);
      expect(await walk(caller, ofFarms, () => REFUSED.either, await intoTheFarm())).toEqual([]);
    }
    expect(await farmAsItIs()).toEqual(before);
  });

  it("shows and changes nothing of a farm through another user's calls in their own", async () => {
    const before = await farmAsItIs();
    let stranger = await server.addFarm();
    for (const route of routes.filter((each) => !isForAdmins(each) && !namesAThing(each))) {
      expect(await walk(stranger, [route], () => 'any')).toEqual([]);
      // A call may end its caller's own session.
      const { status } = await stranger.call('GET', '/auth/verify');
      if (status !== 200) stranger = await server.addFarm();
    }
    expect(await farmAsItIs()).toEqual(before);
  });

  it.for(['display', 'embed'])('lets %s tokens only read, and only their farm', async (kind) => {
    const token = await walked.farm.addToken({ kind });
    const open = [...FOR_READ_ONLY_TOKENS, ...(kind === 'embed' ? FOR_EMBED_TOKENS : [])];
    expect(await walk(token, outside(open), () => REFUSED.noRight)).toEqual([]);

    const readable = inside(FOR_READ_ONLY_TOKENS);
    for (const { name, method, path, body } of readable) {
      expect(LET_IN, name).toContain((await token.call(method, path, { body: body() })).status);
    }

    const foreign = await (await server.addFarm()).addToken({ kind });
    const expected = (route: Route) => (namesAThing(route) ? REFUSED.hidden : LET_IN);
    expect(await walk(foreign, readable, expected)).toEqual([]);
    expect(await walk(foreign, readable, () => REFUSED.hidden, await intoTheFarm())).toEqual([]);
  });

  it("lets an office wall read only the overview, and only its organisation's", async () => {
    expect(await walk(walked.wall, outside(FOR_WALLS), () => REFUSED.noRight)).toEqual([]);
    expect((await walked.wall.get('/overview')).farms).toMatchObject([{ id: walked.farmId }]);

    const other = await addOrganisation(server);
    await other.take(await server.addFarm());
    const foreign = await other.addWall();
    expect(await walk(foreign, inside(FOR_WALLS), () => LET_IN)).toEqual([]);
    expect(await walk(foreign, routes, () => REFUSED.either, await intoTheFarm())).toEqual([]);
    expect(await walk(other.manager, routes.filter(namesAThing), () => REFUSED.either)).toEqual([]);
    expect(await walk(other.manager, routes, () => REFUSED.either, await intoTheFarm())).toEqual(
      [],
    );
  });

  it('lets an issuer only make tokens', async () => {
    const issuer = await walked.farm.addToken({ kind: 'issuer' });
    expect(await walk(issuer, outside(FOR_ISSUERS), () => REFUSED.noRight)).toEqual([]);
    expect(await walk(issuer, inside(FOR_ISSUERS), () => LET_IN)).toEqual([]);
  });

  it("lets a farm's webhook key only bring uplinks", async () => {
    const webhook = server.as((await walked.farm.post('/lorawan/key')).key);
    expect(await walk(webhook, outside(['POST /ingest']), () => REFUSED.noRight)).toEqual([]);
  });

  it('lets a device key only send, and only for its own device', async () => {
    expect(await walk(walked.device, outside(FOR_DEVICE_KEYS), () => REFUSED.noRight)).toEqual([]);
    expect(await walk(walked.device, inside(FOR_DEVICE_KEYS), () => LET_IN)).toEqual([]);

    const neighbour = await walked.farm.addDevice();
    const named = inside(FOR_DEVICE_KEYS).filter(namesAThing);
    expect(await walk(neighbour, named, () => REFUSED.hidden)).toEqual([]);
  });

  const isOpenTo = (role: string, route: Route) => {
    const { name, method, template } = route;
    if (FOR_ADMINS.test(template) || name === 'POST /ingest') return false;
    if (role === 'manager') return !FOR_OWNERS.includes(name);
    if (isOfOrganisation(route)) return IN_ORGANISATION[role]?.includes(name);
    if (method === 'GET') return !READS_FOR_MANAGERS.test(name);
    return (role === 'worker' ? CHANGES_FOR_WORKERS : CHANGES_FOR_VIEWERS).includes(name);
  };

  /** Each way to a role in the walked farm. `end` is for one that the walk itself does not end. */
  const GRANTS = {
    async membership(role: string) {
      return { member: await addMember(server, walked.farm, role), end: async () => {} };
    },
    async organisation(role: string) {
      const person = await walked.organisation.addPerson(role);
      const end = () => walked.farm.call('DELETE', person.path);
      return { member: person.inFarm(walked.farmId), end };
    },
    async support() {
      const admin = await server.addFarm();
      await (await server.admin()).put(`/auth/users/${admin.user.id}`, { role: 'admin' });
      await walked.farm.put('/team/support', { hours: 1 });
      // Only a call that names the farm, and so is logged, shows anything of it.
      const reads = routes.filter((route) => route.method === 'GET' && !isForAdmins(route));
      expect(await walk(admin, reads, () => 'any')).toEqual([]);
      const member = createCaller(server.url, admin.token, walked.farmId);
      await member.get('/farm');
      return { member, end: () => walked.farm.delete('/team/support') };
    },
  };

  // A manager leaves little of the farm, so they come last, and each has a farm to walk.
  it.for([
    ['viewer', 'membership'],
    ['viewer', 'organisation'],
    ['viewer', 'support'],
    ['worker', 'membership'],
    ['worker', 'organisation'],
    ['manager', 'membership'],
    ['manager', 'organisation'],
  ] as const)('lets a %s by %s do what the role may, and no more', async ([role, grant]) => {
    if (role === 'manager' && grant === 'organisation') await prepare();
    const { member, end } = await GRANTS[grant](role);
    const before = await farmAsItIs();
    const isHidden = (route: Route) => isOfOrganisation(route) && grant !== 'organisation';
    const tried = routes.filter((route) => grant !== 'support' || !isForAdmins(route));
    const closed = tried.filter((route) => isHidden(route) || !isOpenTo(role, route));
    const refusal = (route: Route) => (isHidden(route) ? REFUSED.hidden : REFUSED.noRight);
    expect(await walk(member, closed, refusal)).toEqual([]);
    expect(await farmAsItIs()).toEqual(before);

    const open = tried.filter((route) => !closed.includes(route));
    const isLeaving = ({ name }: Route) =>
      Number(grant === 'membership' && name === 'DELETE /team/membership');
    let caller: Caller = member;
    for (const { name, method, path, body } of open.sort((a, b) => isLeaving(a) - isLeaving(b))) {
      // The call before it took the farm out, so it cannot be made from there.
      const headers = name === 'DELETE /organisations/{id}' ? { 'x-farm-id': '' } : undefined;
      const answer = await caller.call(method, path, { body: body(), headers });
      expect(answer.status, name).toBeLessThan(500);
      expect(GUARDS_REFUSALS, name).not.toContain(answer.body?.code);
      if (role !== 'manager')
        expect(JSON.stringify(answer.body), name).not.toMatch(MANAGERS_THINGS);
      if (name === 'POST /auth/change-password')
        caller = createCaller(server.url, answer.body.token, walked.farmId);
    }
    await end();
    const ofFarms = routes.filter((route) => !isForAdmins(route));
    expect(await walk(caller, ofFarms, () => REFUSED.either)).toEqual([]);
    const ofAllFarms = inside([
      'GET /overview',
      'GET /compare',
      'GET /farms',
      'GET /organisations',
    ]);
    expect(await walk(caller, ofAllFarms, () => LET_IN, { 'x-farm-id': '' })).toEqual([]);
  });
});
