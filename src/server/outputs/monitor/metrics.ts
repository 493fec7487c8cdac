import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { SECOND_MS } from '../../../domain/time/durations';
import { bearerOf } from '../../people/access/guard';
import { hashKey } from '../../people/access/secret-keys';
import type { Context } from '../../platform/context';
import { HttpError } from '../../platform/http/http-error';
import { routeOf } from '../../platform/http/logging';
import { isSame } from '../notifications/channels/config';

const REQUEST_BUCKETS_SECONDS = [0.005, 0.025, 0.1, 0.5, 2.5, 10, 35];

type Measure = [name: string, help: string, measure: () => number | Promise<number>];

function measures({ db, farmVersions }: Context, isHealthy: () => boolean): Measure[] {
  const count = db.fn.countAll<number>().as('total');
  const readings = db.fn.sum<number | null>('reading_count').as('total');
  const alarms = db.selectFrom('alarms').select(count).where('resolved_at', 'is', null);
  // With the database away the rest must still be served, and no figure is better than an old one.
  const totalOf = (query: { execute(): Promise<{ total: number | null }[]> }) => () =>
    query.execute().then(
      ([row]) => row?.total ?? 0,
      () => Number.NaN,
    );
  return [
    ['farm_healthy', '1 while /healthz answers 200', () => Number(isHealthy())],
    ['farm_held_requests', 'Screens that wait on this server', farmVersions.countWaiting],
    [
      'farm_devices',
      'Devices in all farms',
      totalOf(db.selectFrom('devices').select(count).where('archived_at', 'is', null)),
    ],
    [
      'farm_stored_readings',
      'Raw readings in the database',
      totalOf(db.selectFrom('placements').select(readings)),
    ],
    ['farm_open_alarms', 'Alarms that have not ended', totalOf(alarms)],
    [
      'farm_pending_deliveries',
      'Messages that wait to be sent, or sent again',
      totalOf(db.selectFrom('deliveries').select(count).where('due_at', 'is not', null)),
    ],
  ];
}

/** Serves Prometheus. It times only the routes that are added after it. */
export function serveMetrics(
  app: FastifyInstance,
  context: Context,
  token: string,
  isHealthy: () => boolean,
): void {
  const register = new Registry();
  const registers = [register];
  collectDefaultMetrics({ register });
  for (const [name, help, measure] of measures(context, isHealthy)) {
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers,
      collect: async () => gauge.set(await measure()),
    });
  }
  const requests = new Histogram({
    name: 'farm_request_duration_seconds',
    help: 'Time to answer. A long poll counts its wait',
    labelNames: ['method', 'route', 'status'],
    buckets: REQUEST_BUCKETS_SECONDS,
    registers,
  });
  app.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const labels = { method: request.method, route: routeOf(request), status };
    requests.observe(labels, elapsedTime / SECOND_MS);
    done();
  });

  app.get('/metrics', async (request, reply) => {
    if (!isSame(hashKey(bearerOf(request)), hashKey(token))) {
      throw new HttpError('invalid_token', 'That is not the token in FARM_METRICS_TOKEN.');
    }
    reply.type(register.contentType).header('cache-control', 'no-store');
    return register.metrics();
  });
}
