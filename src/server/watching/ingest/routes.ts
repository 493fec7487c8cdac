import type { FastifyError, FastifyRequest } from 'fastify';
import { idParamsSchema } from '../../../domain/api/common';
import { importQuerySchema } from '../../../domain/api/imports';
import {
  keyParamsSchema,
  type Receipt,
  receiptSchema,
  sentReadingsSchema,
} from '../../../domain/api/ingest';
import type { Caller } from '../../people/access/caller';
import type { Api } from '../../platform/http/api';
import { invalidInput } from '../../platform/http/http-error';
import { identifyDevice } from '../../things/devices/device-keys';
import { deviceNotFound, findDevice } from '../../things/houses/device-rows';
import { type Batch, batchWithout, decodeFor, decodeMessage, isChatter } from './decode';
import { httpErrorFor, MAX_BYTES, MAX_CALLS } from './formats/problems';
import type { ImportLabel } from './import-ledger';
import type { IngestContext } from './intake';
import { takeWebhook } from './lorawan-webhook';

const textOf = (body: unknown): string => (typeof body === 'string' ? body : '');

function ownDevice(caller: Caller): number {
  if (caller.kind !== 'device') throw deviceNotFound();
  return caller.device;
}

function assertUsable({ problem, rejected }: Batch): void {
  if (problem) throw httpErrorFor(problem, rejected[0]?.index);
}

function labelOf(caller: Caller, query: unknown): ImportLabel | undefined {
  const { data, error } = importQuerySchema.safeParse(query);
  if (error) throw invalidInput(error, 'querystring');
  const actor = caller.kind === 'user' ? caller.user.username : null;
  return data.import ? { key: data.import, file: data.file || null, actor } : undefined;
}

export function ingestRoutes(api: Api, context: IngestContext): void {
  const { intake, clock } = context;
  const shared = { body: sentReadingsSchema, response: { 200: receiptSchema } };

  async function takeLive(caller: Caller, body: unknown, readsReceipt: boolean): Promise<Receipt> {
    const now = clock();
    const message = { text: textOf(body) };
    if (caller.kind === 'lorawan') {
      const batch = decodeMessage(message, now);
      return takeWebhook(context, caller.farmId, { message, batch }, now);
    }
    const batch = await decodeFor(context.db, ownDevice(caller), message, now);
    // A LoRaWAN network does not pass the answer on to the device.
    const takesCommands = readsReceipt && !batch.eui;
    const receipt = await intake.live(
      { device: ownDevice(caller), message, batch, takesCommands },
      now,
    );
    if (!isChatter(batch)) assertUsable(batch);
    return receipt;
  }

  /** A device's key reaches only that device, though others share its house. */
  async function deviceFor(caller: Caller, id: string): Promise<number> {
    if (id === 'self') return ownDevice(caller);
    const { number } = await findDevice(context.db, { farmId: caller.farmId, houses: null }, id);
    if (caller.kind === 'device' && caller.device !== number) throw deviceNotFound();
    return number;
  }

  /** A body over the limit never reaches its handler. */
  async function onError({ caller }: FastifyRequest, _: unknown, error: FastifyError) {
    if (caller?.kind !== 'device' || error.statusCode !== 413) return;
    const batch = batchWithout({ code: 'too_large' });
    await intake.live({ device: ownDevice(caller), message: { text: '' }, batch }, clock());
  }

  // Small devices often name the wrong content type, or none. Fastify refuses a malformed one.
  api.addHook('onRequest', ({ headers }, _, done) => {
    headers['content-type'] = 'application/json';
    done();
  });
  api.removeAllContentTypeParsers();
  // As bytes, since Fastify would blame a body that is not UTF-8 on its length.
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_, bytes, done) =>
    done(null, bytes.toString()),
  );
  // The schemas here only describe: `decodeMessage` checks each reading by itself.
  api.setValidatorCompiler(() => () => true);

  api.post(
    '/ingest',
    {
      config: { allow: ['device', 'lorawan'], atOnce: MAX_CALLS },
      bodyLimit: MAX_BYTES,
      schema: {
        summary: 'Send live readings',
        description:
          'Also in the form of Tasmota, Shelly, Zigbee2MQTT, rtl_433, ThingsBoard, SenML, The Things Stack or ChirpStack. Answered only after the commit is on the disk.',
        ...shared,
      },
      onError,
    },
    ({ caller, body }) => takeLive(caller, body, true),
  );

  api.post(
    '/v1/:key/telemetry',
    {
      config: { allow: ['anyone'], atOnce: MAX_CALLS },
      bodyLimit: MAX_BYTES,
      schema: {
        summary: 'Send live readings as a ThingsBoard client does',
        description: 'The device key is in the path. No commands are handed over.',
        params: keyParamsSchema,
        ...shared,
      },
      async onRequest(request) {
        request.caller = await identifyDevice(context.findKeyHolder, request.params.key);
      },
      onError,
    },
    ({ caller, body }) => takeLive(caller, body, false),
  );

  api.post(
    '/devices/:id/history',
    {
      config: { allow: ['user', 'device'] },
      bodyLimit: MAX_BYTES,
      schema: {
        summary: 'Load past readings, which raise no alarm',
        description: 'With a device key, the id is `self`.',
        params: idParamsSchema,
        querystring: importQuerySchema,
        ...shared,
      },
    },
    async ({ caller, params, query, body }) => {
      const id = idParamsSchema.safeParse(params).data?.id ?? '';
      const device = await deviceFor(caller, id);
      const now = clock();
      const batch = await decodeFor(
        context.db,
        device,
        { text: textOf(body), mayBeOld: true, isHistory: true },
        now,
      );
      assertUsable(batch);
      return intake.history({ device, batch, label: labelOf(caller, query) }, now);
    },
  );
}
