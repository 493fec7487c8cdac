import { GOOD_AIR, type Json, newRegistration, uniqueName } from './api';
import { addHouse } from './house';
import { addOrganisation } from './organisation';
import { newBrowserKeys } from './push-service';
import { addMember } from './team';
import type { TestServer } from './test-server';
import { TWILIO_ACCOUNT } from './twilio';

/** In the name of everything that belongs to the walked farm, so that a leak can be seen. */
export const PRIVATE_MARK = 'private';

export interface Route {
  /** Such as `GET /devices/{id}`. */
  name: string;
  method: string;
  template: string;
  /** The template with a real id of the walked farm in it. */
  path: string;
  queryNames: string[];
  bodyNames: string[];
  /** A new body that the route would accept from the right caller. */
  body: () => Json;
}

/** What ends an organisation's access comes after the other deletions. */
const LAST = ['DELETE /organisations/{id}/farms/{item}', 'DELETE /organisations/{id}'];

const lateness = ({ method, name }: Route) => Number(method === 'DELETE') + LAST.indexOf(name) + 1;

/**
 * Sets up a farm with one of everything, and gives every /api route of the OpenAPI document aimed
 * at it, deletions last. A new route needs a line here only for a new kind of id or a body.
 */
export async function prepareRoutes(server: TestServer) {
  const { farm, device, report } = await addHouse(server, {
    device_id: `${PRIVATE_MARK}-house`,
    location: `${PRIVATE_MARK} hill`,
  });
  await farm.put('/farm', { name: `${PRIVATE_MARK} farm` });
  await report({ temperature: 35 });
  const flock = () => ({
    devices: [device.id],
    placed_on: server.clock.iso().slice(0, 10),
    preset: 'custom',
    name: `${PRIVATE_MARK} flock`,
    curve: [{ day: 0, target: 25 }],
    alarms: { below: 4 },
  });
  const spare = await server.addSerial();
  const binding = () => ({ device_serial: device.serial, topic: uniqueName('barn') });

  const member = await addMember(server, farm, 'worker');
  const invitation = await farm.post('/team/invitations', {
    role: 'viewer',
    name: `${PRIVATE_MARK} invitation`,
  });

  const past = [{ timestamp: '2025-01-01T00:00:00Z', ...GOOD_AIR }];
  await farm.post(`${device.path}/history?import=1&file=${PRIVATE_MARK}.csv`, past);

  const topic = { channel: 'ntfy', url: 'https://farm:password@ntfy.invalid/alarms' };
  const organisation = await addOrganisation(server, `${PRIVATE_MARK} organisation`, farm);
  const farmId = await organisation.take(farm);
  const wall = await organisation.addWall({ name: `${PRIVATE_MARK} display` });
  const itemsByPart: Record<string, string> = {
    people: (await organisation.addPerson('worker')).user.id,
    farms: farmId,
    links: (
      await farm.post(`${organisation.path}/links`, {
        role: 'viewer',
        name: `${PRIVATE_MARK} invitation`,
      })
    ).id,
    displays: wall.id,
  };

  const idsByPrefix: [string, string][] = [
    ['/organisations/', organisation.id],
    ['/team/organisations/', organisation.id],
    ['/devices/check-serial/', device.serial],
    ['/devices/', device.id],
    ['/houses/', device.houseId],
    ['/imports/', (await farm.get(`${device.path}/imports`)).imports[0].id],
    ['/sensors/', (await device.house()).sensors[0].id],
    ['/flocks/', (await farm.post('/flocks', flock())).id],
    ['/readings/', device.id],
    ['/v1/', device.key],
    [
      '/admin/mqtt/bindings/',
      (await (await server.admin()).post('/admin/mqtt/bindings', binding())).id,
    ],
    ['/sensor-alerts/', (await device.alerts())[0].id],
    ['/access-tokens/', (await farm.addToken({ name: `${PRIVATE_MARK} token` })).id],
    ['/displays/', (await farm.addToken({ name: `${PRIVATE_MARK} display` })).id],
    ['/webhooks/', (await farm.post('/webhooks', { url: `https://${PRIVATE_MARK}.invalid/` })).id],
    ['/notifications/contacts/', (await farm.post('/notifications/contacts', topic)).id],
    ['/admin/channels/twilio/farms/', member.farmId],
    ['/team/members/', member.id],
    ['/team/invitations/', invitation.id],
    ['/auth/approve-user/', (await server.register()).id],
    ['/auth/users/', (await server.addFarm()).user.id],
    ['/admin/registered-devices/', spare.id],
  ];
  const entry = () => ({ device_serial: uniqueName('SN'), device_model: 'FC-4' });
  const endpoint = 'https://push.invalid/1';
  const bodies: Record<string, () => Json> = {
    'POST /auth/register': () => newRegistration({ timezone: 'UTC' }),
    'POST /auth/login': () => ({ username: farm.username, password: farm.password }),
    'POST /auth/approve-user/{id}': () => ({ approved: true }),
    'PUT /auth/users/{id}': () => ({ role: 'user', disabled: false }),
    'PUT /auth/profile': () => ({ name: 'Renamed', phone: '0100 000 0000' }),
    'POST /auth/change-password': () => ({
      current_password: farm.password,
      new_password: farm.password,
    }),
    'POST /auth/check-reset-link': () => ({ token: 'fcr_unknown' }),
    'POST /auth/reset-password': () => ({ token: 'fcr_unknown', password: farm.password }),
    'PUT /farm': () => ({ name: 'Renamed', timezone: 'Asia/Dubai' }),
    'POST /team/invitations': () => ({ role: 'worker', name: 'New', ends_on: '2099-01-01' }),
    'PUT /team/members/{id}': () => ({ role: 'manager', ends_on: '2099-01-01' }),
    'PUT /team/support': () => ({ hours: 2 }),
    'PUT /team/escalation': () => ({ people: [farm.user.id], minutes: 10 }),
    'POST /invitations/check': () => ({ token: 'fci_unknown' }),
    'POST /invitations/accept': () => ({ token: 'fci_unknown' }),
    'POST /organisations': () => ({ name: 'New' }),
    'PUT /organisations/{id}': () => ({ name: `${PRIVATE_MARK} renamed`, timezone: 'Asia/Dubai' }),
    'PUT /organisations/{id}/people/{item}': () => ({ role: 'viewer' }),
    'PUT /organisations/{id}/alarms': () => ({ farms: [farmId] }),
    'POST /organisations/{id}/links': () => ({ role: 'worker', name: 'New' }),
    'POST /organisations/{id}/displays': () => ({ name: 'New', settings: { sound: true } }),
    'PUT /organisations/{id}/displays/{item}': () => ({
      name: 'Renamed',
      settings: { seconds: 20 },
    }),
    'POST /organisation-links/check': () => ({ token: 'fco_unknown' }),
    'POST /organisation-links/accept': () => ({ token: 'fco_unknown' }),
    'POST /devices/{id}/settings/copy': () => ({ devices: [device.id] }),
    'POST /devices': () => ({ device_id: 'new', device_serial: device.serial, name: 'New' }),
    'PUT /devices/{id}': () => ({ name: 'Renamed', location: 'Moved' }),
    'PUT /devices/{id}/settings': () => ({ temperatureHigh: 50, notFitted: ['co2'] }),
    'POST /devices/{id}/history': () => [{ timestamp: '2026-01-01T00:00:00Z', ...GOOD_AIR }],
    'PUT /devices/{id}/connection': () => ({ eui: '24E124136B502217', offsets: { co2: -50 } }),
    'POST /v1/{key}/telemetry': () => ({ ts: server.clock.now(), values: GOOD_AIR }),
    'POST /admin/mqtt/bindings': binding,
    'PUT /admin/own-sensors': () => ({ for_everyone: false }),
    'PUT /devices/{id}/mode': () => ({ mode: 'paused', minutes: 5 }),
    'POST /devices/{id}/replace': () => ({ device_serial: device.serial }),
    'POST /houses': () => ({ name: 'New' }),
    'PUT /houses/{id}': () => ({ name: 'Renamed' }),
    'PUT /houses/{id}/settings': () => ({ temperatureHigh: 50 }),
    'PUT /houses/{id}/mode': () => ({ mode: 'paused', minutes: 5 }),
    'PUT /sensors/{id}': () => ({
      label: 'Door',
      use: 'alarm',
      offset: 1,
      position: { x: 0, y: 1 },
    }),
    'POST /flocks': flock,
    'PUT /flocks/{id}': flock,
    'POST /flocks/{id}/end': () => ({ empty: false }),
    'POST /ingest': () => ({ timestamp: server.clock.iso(), ...GOOD_AIR }),
    'POST /sensor-alerts/{id}/acknowledge': () => ({ note: 'On my way' }),
    'PUT /notifications/bell': () => ({ read: ['unknown'], removed: [] }),
    'PUT /notifications/settings': () => ({
      language: 'ar',
      quietHours: { start: '21:00' },
      connectionNotifications: { reminderInterval: 10 },
    }),
    'POST /notifications/subscribe': () => ({
      subscription: { endpoint, keys: newBrowserKeys().keys },
      userAgent: 'Test',
    }),
    'POST /notifications/unsubscribe': () => ({ endpoint }),
    'POST /notifications/verify': () => ({ endpoint }),
    'POST /notifications/test': () => ({ title: 'Test' }),
    'POST /notifications/acknowledge': () => ({ token: 'made.up' }),
    'POST /notifications/contacts': () => ({ ...topic, url: `${topic.url}-2`, language: 'en' }),
    'POST /notifications/contacts/{id}/confirm': () => ({ code: '123456' }),
    'PUT /notifications/contacts/{id}': () => ({ critical_only: true }),
    'PUT /admin/channels/telegram': () => ({ token: '1:unknown' }),
    'PUT /admin/channels/twilio': () => TWILIO_ACCOUNT,
    'PUT /admin/channels/twilio/farms/{id}': () => ({ daily_cap: 10 }),
    'PUT /admin/channels/heartbeat': () => ({ url: 'https://monitor.invalid/' }),
    'POST /webhooks': () => ({ url: 'https://hook.invalid/' }),
    'PUT /webhooks/{id}': () => ({
      language: 'ar',
      connectionNotifications: { reminderInterval: 10 },
    }),
    'POST /access-tokens': () => ({ name: 'New', kind: 'embed', expires_in: 60 }),
    'POST /pairings': () => ({ origin: 'http://farm.example' }),
    'POST /pairings/check': () => ({ token: 'fct_unknown' }),
    'POST /displays': () => ({ name: 'New', settings: { sound: true } }),
    'PUT /displays/{id}': () => ({ name: 'Renamed', devices: null, settings: { seconds: 20 } }),
    'POST /admin/registered-devices': () => ({ ...entry(), manufacturing_date: '', notes: '' }),
    'POST /admin/registered-devices/bulk': () => ({ devices: [entry()] }),
    'PUT /admin/registered-devices/{id}': () => ({ notes: 'Changed', reserved_for: null }),
  };

  function toRoute(method: string, template: string, operation: Json): Route {
    const name = `${method} ${template}`;
    const path = template.replace(/\{\w+\}/g, (parameter) => {
      if (parameter === '{item}') return itemsByPart[template.split('/')[3] ?? ''] ?? '';
      const id = idsByPrefix.find(([prefix]) => template.startsWith(prefix))?.[1];
      if (!id) throw new Error(`Give ${name} a real id in tests/support/routes.ts`);
      return id;
    });
    const queryNames = (operation.parameters ?? [])
      .filter((parameter: Json) => parameter.in === 'query')
      .map((parameter: Json) => parameter.name);
    const body = bodies[name] ?? (() => (operation.requestBody ? {} : undefined));
    const schema = operation.requestBody?.content['application/json']?.schema;
    const bodyNames = Object.keys(schema?.properties ?? {});
    return { name, method, template, path, queryNames, bodyNames, body };
  }

  const { paths } = await server.anonymous.get('/openapi.json');
  const routes = Object.entries<Json>(paths)
    .filter(([path]) => path.startsWith('/api/'))
    .flatMap(([path, operations]) =>
      Object.entries(operations).map(([method, operation]) =>
        toRoute(method.toUpperCase(), path.slice('/api'.length), operation),
      ),
    )
    .sort((a, b) => lateness(a) - lateness(b));
  return { farm, device, routes, organisation, farmId, wall };
}
