import { doneSchema, idParamsSchema } from '../../../domain/api/common';
import {
  type Binding,
  bindingSchema,
  type MqttOverview,
  mqttOverviewSchema,
  newBindingSchema,
} from '../../../domain/api/connecting';
import { type Api, done } from '../../platform/http/api';
import type { IngestContext } from '../ingest/intake';
import { addBinding, type BindingRow, loadBindings, removeBinding } from './bindings';
import { tasmotaCommandTopic } from './send-commands';

function toBinding(row: BindingRow, listening?: ReadonlySet<string>): Binding {
  return {
    id: row.id,
    device_serial: row.serial,
    device_name: row.name,
    topic: row.topic,
    has_time: row.has_time === 1,
    command_topic: row.command_topic ?? tasmotaCommandTopic(row.topic),
    listening: listening?.has(row.topic) ?? false,
  };
}

async function overview({ db, mqtt }: IngestContext): Promise<MqttOverview> {
  const status = mqtt.outside?.();
  const bindings = (await loadBindings(db)).map((row) => toBinding(row, status?.listening));
  if (!status) return { port: mqtt.port, outside: null, bindings };
  const { address, connected, failure } = status;
  return { port: mqtt.port, outside: { address, connected, failure }, bindings };
}

export function mqttRoutes(api: Api, context: IngestContext): void {
  const config = { allow: ['admin'] } as const;

  api.get(
    '/admin/mqtt',
    {
      config,
      schema: {
        summary: "This server's brokers, and the topics bound to devices",
        response: { 200: mqttOverviewSchema },
      },
    },
    () => overview(context),
  );

  api.post(
    '/admin/mqtt/bindings',
    {
      config,
      schema: {
        summary: 'Bind a topic of the outside broker to a device',
        body: newBindingSchema,
        response: { 201: bindingSchema.pick({ id: true }) },
      },
    },
    async ({ body }, reply) =>
      reply.status(201).send({ id: await context.commit((commit) => addBinding(commit, body)) }),
  );

  api.delete(
    '/admin/mqtt/bindings/:id',
    {
      config,
      schema: { summary: 'Unbind a topic', params: idParamsSchema, response: { 200: doneSchema } },
    },
    async ({ params }) => {
      await context.commit((commit) => removeBinding(commit, params.id));
      return done('Topic unbound');
    },
  );
}
