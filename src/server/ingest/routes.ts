import type { FastifyRequest } from 'fastify';
import { idParamsSchema } from '../../domain/api/common';
import { receiptSchema, sentReadingsSchema } from '../../domain/api/ingest';
import type { Caller } from '../auth/caller';
import type { Context } from '../context';
import { createSharedCommit } from '../db/shared-commit';
import { deviceNotFound, findDevice } from '../devices/devices';
import type { Api } from '../http/api';
import { Refusal } from '../http/refusal';
import { type Batch, decodeBatch, parseDeviceJson } from './decode';
import { EMPTY_BATCH, ingestHistory, ingestLive } from './ingest';

/** Room for the most readings that a call may hold, laid out generously. */
const BODY_LIMIT_BYTES = 2 * 1024 * 1024;

function ownDevice(caller: Caller): number {
  if (caller.kind !== 'device') throw deviceNotFound();
  return caller.devices[0];
}

function assertUsable({ readings, rejected: [first] }: Batch): void {
  if (readings.length > 0) return;
  const cause = first ? `Reading ${first.index}: ${first.message}` : 'The list is empty.';
  throw new Refusal('no_usable_reading', `Nothing in the body is usable. ${cause}`);
}

export function ingestRoutes(api: Api, context: Context): void {
  const shareCommit = createSharedCommit(context.commit);
  const takeLive = (caller: Caller, batch: Batch, now: number) => {
    const device = ownDevice(caller);
    return shareCommit(device, (commit) => ingestLive(commit, device, batch, now));
  };

  // Small devices often name the wrong content type, or none. Fastify refuses a malformed one.
  api.addHook('onRequest', async ({ headers }) => {
    headers['content-type'] = 'application/json';
  });
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', { parseAs: 'string' }, async (_: unknown, text: string) =>
    parseDeviceJson(text),
  );
  // The schemas here only describe: `decodeBatch` checks each reading by itself.
  api.setValidatorCompiler(() => () => true);

  api.post(
    '/ingest',
    {
      config: { allow: ['device'] },
      bodyLimit: BODY_LIMIT_BYTES,
      schema: {
        summary: 'Send live readings',
        description: 'Answered only after the commit is on the disk.',
        body: sentReadingsSchema,
        response: { 200: receiptSchema },
      },
      async onError({ caller }: FastifyRequest, _, error) {
        const wasNoted = error instanceof Refusal && error.code === 'no_usable_reading';
        if (caller && !wasNoted) await takeLive(caller, EMPTY_BATCH, context.clock());
      },
    },
    async ({ caller, body }) => {
      const now = context.clock();
      const batch = decodeBatch(body, now, 'live');
      const receipt = await takeLive(caller, batch, now);
      assertUsable(batch);
      return receipt;
    },
  );

  api.post(
    '/devices/:id/history',
    {
      config: { allow: ['user', 'device'] },
      bodyLimit: BODY_LIMIT_BYTES,
      schema: {
        summary: 'Load past readings, which raise no alarm',
        description: 'With a device key, the id is `self`.',
        params: idParamsSchema,
        body: sentReadingsSchema,
        response: { 200: receiptSchema },
      },
    },
    async ({ caller, params, body }) => {
      const id = idParamsSchema.safeParse(params).data?.id ?? '';
      const device =
        id === 'self' ? ownDevice(caller) : (await findDevice(context.db, caller, id)).number;
      const now = context.clock();
      const batch = decodeBatch(body, now, 'history');
      assertUsable(batch);
      return shareCommit(device, (commit) => ingestHistory(commit, device, batch, now));
    },
  );
}
