import { idParamsSchema } from '../../../domain/api/common';
import { commandsSchema, queuedSchema } from '../../../domain/api/devices';
import { COMMAND_TYPES, type CommandType } from '../../../domain/api/ingest';
import type { Context } from '../../platform/context';
import { type Api, done } from '../../platform/http/api';
import { findDevice } from '../houses/device-rows';
import { listCommands, queueCommand } from './commands';

const SUMMARIES: Record<CommandType, string> = {
  restart: 'Queue a restart of the device',
  'reset-scd41': 'Queue a re-initialisation of the CO2 sensor, which never recalibrates it',
};

export function commandRoutes(api: Api, context: Context): void {
  const config = { allow: ['user'] } as const;

  for (const type of COMMAND_TYPES) {
    api.post(
      `/devices/:id/${type}`,
      {
        config,
        schema: {
          summary: SUMMARIES[type],
          description:
            'Handed over once, in the answer to a reading or over MQTT. It expires after 10 minutes.',
          params: idParamsSchema,
          response: { 200: queuedSchema },
        },
      },
      async ({ caller, params }) => {
        const { number } = await findDevice(context.db, caller, params.id);
        const command = await context.commit((commit) =>
          queueCommand(commit, number, type, context.clock()),
        );
        return { ...done("Queued for the device's next reading"), command };
      },
    );
  }

  api.get(
    '/devices/:id/commands',
    {
      config,
      schema: {
        summary: "The device's last ten commands, newest first",
        params: idParamsSchema,
        response: { 200: commandsSchema },
      },
    },
    async ({ caller, params }) => {
      const { number } = await findDevice(context.db, caller, params.id);
      return { commands: await listCommands(context.db, number, context.clock()) };
    },
  );
}
