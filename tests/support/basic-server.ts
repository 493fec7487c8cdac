/*
 * A server with only the original product's calls, written from their description and sharing no
 * code with ours. It promises as little as that allows: figures as text, flags as 0 and 1, errors
 * with only a message, an unsigned token, empty answers to changes, and 404 for all else.
 */
import { resolve } from 'node:path';
import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';
import type { Json } from './api';
import { createBasicFarm, SHAPES, type Shape } from './basic-farm';

/** Lower than any limit that the app asks for. */
const MAX_ROWS = 100;
const APP = resolve(import.meta.dirname, '../../dist/app');

const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString('base64url');

function tokenFor({ id, username, email, role }: Json) {
  const claims = { userId: id, username, email, role, exp: Math.floor(Date.now() / 1000) + 86_400 };
  return `${encode({ alg: 'none' })}.${encode(claims)}.`;
}

const refusal = (statusCode: number, message: string) =>
  Object.assign(new Error(message), { statusCode });

function found<T>(row: T | undefined): T {
  if (!row) throw refusal(404, 'No such record');
  return row;
}

function routesOf(farm: ReturnType<typeof createBasicFarm>, shape: Shape) {
  const { idKey, nameKey, devices: wrapDevices, readings: wrapReadings } = SHAPES[shape];
  const byId = (rows: Json[], { params }: Json) =>
    found(rows.find((row) => String(row.id) === params.id));
  const remove = (rows: Json[], row: Json) => void rows.splice(rows.indexOf(row), 1);
  const add = (rows: Json[], row: Json) =>
    void rows.push({ id: 100 + rows.length, created_at: new Date().toISOString(), ...row });
  const readingsOf = (device: Json) =>
    farm.readings
      .filter((row) => row.device_id === device.device_id)
      .sort((a, b) => b.timestamp.localeCompare(a.timestamp));
  const latest = () => farm.devices.flatMap((device) => readingsOf(device).slice(0, 1));
  const listed = ({ id, name, settings: _, ...device }: Json) => ({
    ...device,
    [idKey]: id,
    [nameKey]: name,
    reading_count: String(readingsOf(device).length),
    last_reading: readingsOf(device)[0]?.timestamp ?? null,
  });
  const usersOf = (serial: string) => farm.devices.filter((one) => one.device_serial === serial);
  const command = (request: Json) => void byId(farm.devices, request);

  const routes: Record<string, (request: Json) => unknown> = {
    'POST /auth/login': ({ body }) => {
      const user = farm.users.find((one) => one.username === body.username);
      if (!user || body.password !== farm.password) throw refusal(401, 'Invalid credentials');
      return { token: tokenFor(user), user };
    },
    'POST /auth/register': ({ body }) => add(farm.users, { ...body, role: 'user', approved: 0 }),
    'GET /auth/verify': () => ({}),
    'GET /auth/users': () => ({ users: farm.users }),
    'GET /auth/pending-users': () => ({ users: farm.users.filter((user) => !user.approved) }),
    'POST /auth/approve-user/:id': (request) => {
      const user = byId(farm.users, request);
      if (request.body.approved) user.approved = 1;
      else remove(farm.users, user);
    },
    'GET /devices': () => wrapDevices(farm.devices.map(listed)),
    'POST /devices': ({ body }) => add(farm.devices, { ...body, is_active: 1 }),
    'PUT /devices/:id': (request) => void Object.assign(byId(farm.devices, request), request.body),
    'DELETE /devices/:id': (request) => remove(farm.devices, byId(farm.devices, request)),
    'GET /devices/:id/readings': (request) => {
      const { limit, sortOrder, startDate = '0', endDate = '9' } = request.query;
      const rows = readingsOf(byId(farm.devices, request)).filter(
        ({ timestamp }) => timestamp >= startDate && timestamp <= endDate,
      );
      if (sortOrder === 'asc') rows.reverse();
      return wrapReadings(rows.slice(0, Math.min(Number(limit), MAX_ROWS)));
    },
    'GET /devices/check-serial/:serial': ({ params }) => {
      const entry = farm.catalogue.find((one) => one.device_serial === params.serial);
      const used = usersOf(params.serial).length > 0;
      return { valid: Boolean(entry), used, device_info: entry && { model: entry.device_model } };
    },
    'GET /devices/:id/settings': (request) => ({
      data: byId(farm.devices, request).settings ?? null,
    }),
    'PUT /devices/:id/settings': (request) => {
      byId(farm.devices, request).settings = request.body;
    },
    'POST /devices/:id/restart': command,
    'POST /devices/:id/reset-scd41': command,
    'GET /devices/health': () => ({
      devices: farm.devices.map(({ id, device_id, name }) => ({
        ...{ id, device_id, name, unresolved_alerts: '1' },
        ...farm.health[device_id],
      })),
    }),
    'GET /sensor-alerts': () => ({
      alerts: farm.alerts,
      unread_count: String(farm.alerts.filter((alert) => !alert.is_read).length),
    }),
    'PUT /sensor-alerts/:id/read': (request) => {
      byId(farm.alerts, request).is_read = 1;
    },
    'PUT /sensor-alerts/mark-all-read': () => {
      const unread = farm.alerts.filter((alert) => !alert.is_read);
      for (const alert of unread) alert.is_read = 1;
      return { updated_count: String(unread.length) };
    },
    'GET /admin/registered-devices': ({ query: { page = 1, limit = 10, search = '' } }) => {
      const rows = farm.catalogue
        .filter((one) => `${one.device_serial} ${one.device_model}`.includes(search))
        .map((one) => ({ ...one, devices_count: String(usersOf(one.device_serial).length) }));
      const pagination = { pages: Math.ceil(rows.length / limit) };
      return { data: rows.slice((page - 1) * limit, page * limit), pagination };
    },
    'POST /admin/registered-devices': ({ body }) => add(farm.catalogue, { ...body, is_active: 1 }),
    'PUT /admin/registered-devices/:id': (request) =>
      void Object.assign(byId(farm.catalogue, request), request.body),
    'DELETE /admin/registered-devices/:id': (request) => {
      byId(farm.catalogue, request).is_active = 0;
    },
    'POST /admin/registered-devices/bulk': ({ body }) => {
      for (const entry of body.devices) add(farm.catalogue, { ...entry, is_active: 1 });
      return { results: { added: String(body.devices.length), skipped: '0' } };
    },
    'GET /dashboard/summary': () => ({
      latest_readings: latest(),
      last_updated: latest()[0]?.timestamp,
      recent_readings_24h: String(farm.readings.length),
      averages: { temperature: '26.40' },
    }),
    'GET /notifications/vapid-key': () => ({ publicKey: 'key' }),
    'GET /notifications/vapid-key-public': () => ({ publicKey: 'key' }),
  };
  return routes;
}

export async function startBasicServer(shape: Shape, { servesApp = true } = {}) {
  const farm = createBasicFarm();
  /** Each call, as `GET /devices?…`. */
  const calls: string[] = [];
  const server = Fastify({ forceCloseConnections: true });
  const control = { failing: null as RegExp | null };

  server.addHook('onRequest', async ({ method, url, headers }) => {
    if (!url.startsWith('/api/')) return;
    calls.push(`${method} ${url.slice('/api'.length)}`);
    if (control.failing?.test(url)) throw refusal(500, 'Database error');
    const isOpen = /auth\/(login|register)|key-public/.test(url);
    if (!isOpen && !headers.authorization) throw refusal(401, 'Access token required');
  });
  server.setErrorHandler((error: Json, _request, reply) =>
    reply.code(error.statusCode ?? 500).send({ message: error.message }),
  );
  server.setNotFoundHandler(({ url }, reply) =>
    url.startsWith('/api/')
      ? reply.code(404).send({ message: 'Route not found' })
      : reply.sendFile('index.html'),
  );
  for (const [route, answer] of Object.entries(routesOf(farm, shape))) {
    const [method = '', path] = route.split(' ');
    server.route({
      method,
      url: `/api${path}`,
      handler: (request, reply) => reply.send(answer(request)),
    });
  }
  if (servesApp) await server.register(fastifyStatic, { root: APP });
  const url = await server.listen({ port: 0, host: '127.0.0.1' });
  const token = tokenFor(farm.users[0]);
  return Object.assign(control, farm, { url, calls, token, close: () => server.close() });
}

export type BasicServer = Awaited<ReturnType<typeof startBasicServer>>;
