/*
 * Makes a basic server answer as ours does. It sends only the original calls: any other is worked
 * out from them, or refused unsent.
 */
import { BELL_PATH } from '../../domain/codes/notifications';
import type { ApiClient, RequestOptions } from '../http/api-client';
import { ApiError, toApiError } from '../http/api-error';
import { SUMMARY_PATH } from '../http/poll-loop';
import { readOutcome } from '../http/read-answer';
import { type AdapterStorage, createBasicBell } from './bell';
import { settingsOf } from './device-watch';
import { fetchDevices, fetchLimits, serverPath, toLimits } from './devices';
import { type Loose, listIn, toFlag, toNumber, toRecord, toText } from './loose';
import { createPast } from './past';
import { toAlerts, toEntry, toHealth, toUser } from './records';
import { type BasicSummary, createSummaries } from './summary';

interface Call extends RequestOptions {
  path: string;
  /** What stood for the `*` in the route. */
  id: string;
}

type Route = (call: Call) => Promise<unknown>;

const CATALOGUE = '/admin/registered-devices';

/** Changes whose payloads are the same on both kinds of server. */
const PLAIN_CHANGES = [
  'POST /auth/approve-user/*',
  'POST /devices',
  'PUT /devices/*',
  'DELETE /devices/*',
  'POST /devices/*/restart',
  'POST /devices/*/reset-scd41',
  'PUT /sensor-alerts/*/read',
  `DELETE ${CATALOGUE}/*`,
  ...['subscribe', 'unsubscribe', 'verify', 'test'].map((name) => `POST /notifications/${name}`),
];

const PLAIN_READS = [
  'GET /auth/verify',
  'GET /notifications/vapid-key',
  'GET /notifications/vapid-key-public',
];

function createRoutes(client: ApiClient, storage: AdapterStorage): Record<string, Route> {
  const fetchSummary = createSummaries(client);
  let last: BasicSummary | undefined;
  let lastAt = 0;

  async function summary(options: RequestOptions): Promise<BasicSummary> {
    last = await fetchSummary(options);
    lastAt = performance.now();
    return last;
  }

  const known = async (): Promise<BasicSummary> => last ?? summary({});
  const now = (): number => (last ? Date.parse(last.now) + performance.now() - lastAt : Date.now());
  const past = createPast(client, known);
  const bell = createBasicBell(storage);
  const get = (call: Call): Promise<Loose> => client.request<Loose>(call.path, call);
  const change = (call: Call): Promise<Loose> =>
    client.request(call.path, { ...call, read: readOutcome<Loose> });
  const users: Route = async (call) => ({ users: listIn(await get(call), 'users').map(toUser) });
  const saveEntry: Route = (call) =>
    change({ ...call, body: { ...call.body, reserved_for: undefined } });

  return {
    [`GET ${SUMMARY_PATH}`]: summary,
    'GET /auth/users': users,
    'GET /auth/pending-users': users,
    'GET /devices': async (call) => ({ devices: await fetchDevices(client, call) }),
    'GET /devices/check-serial/*': async (call) => {
      const { valid, used, device_info: info } = await get(call);
      const model = toText(toRecord(info).model, toRecord(info).device_model);
      return { valid: toFlag(valid), used: toFlag(used), device_info: { model } };
    },
    'GET /devices/health': async (call) => {
      const [answer, farm] = await Promise.all([get(call), known().catch(() => undefined)]);
      return { devices: listIn(answer, 'devices').map((row) => toHealth(row, farm)) };
    },
    'GET /devices/*/settings': async (call) => ({
      data: settingsOf(await fetchLimits(client, call.path, call)),
    }),
    'PUT /devices/*/settings': async (call) => {
      // Such a server takes all seven limits at once.
      const saved = await fetchLimits(client, call.path, { signal: call.signal });
      return change({ ...call, body: toLimits({ ...saved, ...call.body }) });
    },
    'GET /devices/*/readings': ({ id, query }) => past.series({ ...query, device_id: id }),
    'GET /readings/series': ({ query = {} }) => past.series(query),
    'GET /readings': ({ query = {} }) => past.page(query),
    'GET /readings/export.csv': async ({ query = {} }) =>
      new Response(await past.csv(query), { headers: { 'content-type': 'text/csv' } }),
    'GET /sensor-alerts': async (call) => toAlerts(await get(call)),
    'PUT /sensor-alerts/mark-all-read': async (call) => ({
      updated_count: toNumber((await change(call)).updated_count) ?? 0,
    }),
    [`GET ${BELL_PATH}`]: async () => bell.look(await known(), Math.round(now())),
    [`PUT ${BELL_PATH}`]: async ({ body = {} }) => bell.mark(body),
    'PUT /notifications/settings': async ({ body = {} }) => {
      if (last) bell.look(last, Math.round(now()));
      bell.changeSettings(body);
    },
    [`GET ${CATALOGUE}`]: async (call) => {
      const answer = await get(call);
      const data = listIn(answer, 'devices').map((row) => toEntry(row, now()));
      const pages = toNumber(toRecord(answer.pagination).pages) ?? 1;
      return { data, pagination: { page: toNumber(call.query?.page) ?? 1, pages } };
    },
    [`POST ${CATALOGUE}`]: saveEntry,
    [`PUT ${CATALOGUE}/*`]: saveEntry,
    [`POST ${CATALOGUE}/bulk`]: async (call) => {
      const { added, skipped } = toRecord((await change(call)).results);
      return { results: { added: toNumber(added), skipped: toNumber(skipped) } };
    },
    ...Object.fromEntries(PLAIN_CHANGES.map((route) => [route, change])),
    ...Object.fromEntries(PLAIN_READS.map((route) => [route, get])),
  };
}

export function createAdapter(client: ApiClient, storage: AdapterStorage): ApiClient {
  const routes = Object.entries(createRoutes(client, storage)).map(([route, answer]) => ({
    pattern: new RegExp(`^${route.replace('*', '([^/]+)')}$`),
    answer,
  }));

  async function request<T>(path: string, options: RequestOptions = {}): Promise<T> {
    for (const { pattern, answer } of routes) {
      const [found, id = ''] = pattern.exec(`${options.method ?? 'GET'} ${path}`) ?? [];
      if (!found) continue;
      return (await answer({ ...options, path: serverPath(path), id }).catch((cause) => {
        const error = toApiError(cause);
        // A failed read has words of its own, in both languages.
        const isCrash = error.status === 500 && found === 'GET /devices';
        throw isCrash ? new ApiError(error.status, 'server_error', error.message) : error;
      })) as T;
    }
    throw new ApiError(404, 'not_found', 'This server does not offer that.');
  }

  return { request, raw: request, cancelAll: client.cancelAll };
}
