import { expect, it } from 'vitest';
import type { Caller, CallOptions, Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { expectError } from '../../../support/house';
import { prepareRoutes, type Route } from '../../../support/routes';
import { IS_SWEEP } from '../../../support/sweep';

const ODD_VALUES = [
  ...['null', '[null]', '{}', '""', '-1', '1e308', '5e-324', '9007199254740993'],
  ...['"a\\u0000b"', '["a\\u0000b"]', '"\\ud800"', '"constructor"', `"${'ب'.repeat(5000)}"`],
];
const ODD_BODIES = ['', '{"a":', 'null', '[[]]', '{}', '\0', '['.repeat(20_000)];
const ODD_URL_TEXT = [
  ...['', '%00', "%ff%25_'%5C", '-1', '9'.repeat(30), 'constructor', 'x'.repeat(2000)],
  ...['0000-01-01', '9999-12-31', '%2B275760-09'],
];
const MARK = '<odd>';
const CALLS_AT_ONCE = 4;
const ENDS_SESSIONS = ['POST /auth/change-password'];

/** The body once for each of its fields, at any depth, with that field marked. */
function withEachFieldMarked(body: Json): Json[] {
  if (typeof body !== 'object' || body === null) return [];
  return Object.keys(body).flatMap((key) =>
    [MARK, ...withEachFieldMarked(body[key])].map((marked) =>
      Object.assign(Array.isArray(body) ? [] : {}, body, { [key]: marked }),
    ),
  );
}

/** Outside the sweep each field meets a third of the values, and its neighbours the others. */
function someOf(values: string[], turn: number): string[] {
  return values.filter((_, index) => IS_SWEEP || (index + turn) % 3 === 0);
}

function* oddCalls(route: Route, turn: number): Generator<[string, CallOptions]> {
  const { path, template, queryNames, bodyNames, body } = route;
  for (const text of template.includes('{') ? someOf(ODD_URL_TEXT, turn) : []) {
    yield [template.replace(/\{\w+\}/g, text), { body: body() }];
  }
  for (const [index, name] of queryNames.entries()) {
    for (const text of [...someOf(ODD_URL_TEXT, turn + index), `1&${name}=2`]) {
      yield [`${path}?${name}=${text}`, { body: body() }];
    }
  }
  if (body() === undefined) return;
  for (const raw of someOf(ODD_BODIES, turn)) yield [path, { raw }];
  for (const value of ODD_VALUES) {
    const leftOut = Object.fromEntries(bodyNames.map((name) => [name, undefined]));
    const sample = bodyNames.length > 0 ? { ...leftOut, ...body() } : body();
    for (const [index, marked] of withEachFieldMarked(sample).entries()) {
      if (!someOf(ODD_VALUES, turn + index).includes(value)) continue;
      yield [path, { raw: JSON.stringify(marked).replace(`"${MARK}"`, value) }];
    }
  }
}

/** The odd input must get past the guard. */
async function firstWithTheRight(callers: Caller[], { method, template, path }: Route) {
  const hasKeyInPath = template.includes('{key}');
  for (const caller of callers) {
    const raw = method === 'GET' ? undefined : '{';
    const { status } = await caller.call(method, hasKeyInPath ? path : template, { raw });
    expect(status, `The walk ended its own session before ${method} ${template}`).not.toBe(401);
    if (status !== 403) return caller;
  }
  throw new Error(`None of the walk's callers may call ${method} ${template}`);
}

describeServer('odd input', (server) => {
  it('never makes a route fail, and each refusal has a code and a sentence', {
    timeout: 180_000,
  }, async () => {
    const { farm, device, routes } = await prepareRoutes(server);
    const admin = await server.admin();
    const embed = await farm.addToken({ kind: 'embed' });
    const faults: string[] = [];
    for (const [turn, route] of routes.entries()) {
      const user = ENDS_SESSIONS.includes(route.name) ? await server.addFarm() : farm;
      const caller = await firstWithTheRight([user, admin, device, embed], route);
      const calls = oddCalls(route, turn + Number(Boolean(server.databaseUrl)));
      const makeCalls = async () => {
        for (const [path, options] of calls) {
          const { status, body } = await caller.call(route.method, path, options);
          if (status < 400 || (status < 500 && body.code && body.message)) continue;
          faults.push(`${status}: ${route.method} ${path} ${options.raw ?? ''}`.slice(0, 200));
        }
      };
      await Promise.all(Array.from({ length: CALLS_AT_ONCE }, makeCalls));
    }
    expect(faults).toEqual([]);
  });

  it('is answered with its cause', async () => {
    const farm = await server.addFarm();
    const put = (options: CallOptions) => farm.call('PUT', '/farm', options);
    const headers = { 'content-type': 'text/plain' };
    expectError(await put({ raw: '{"name":' }), 400, 'malformed_json', /not valid JSON/);
    expectError(await put({ body: { name: 7 } }), 400, 'invalid_input', /^name:/);
    expectError(await put({ body: {}, headers }), 415, 'unsupported_media_type', /json/);
    expectError(await put({ body: { name: 'x'.repeat(1_100_000) } }), 413, 'too_large', /bytes/);
    expectError(await farm.call('GET', '/nothing'), 404, 'not_found', /GET \/api\/nothing/);
  });
});
