import type { FastifyInstance } from 'fastify';
import type { z } from 'zod';
import { alertRoutes } from '../alarms/routes';
import { accountRoutes } from '../auth/account-routes';
import { userAdminRoutes } from '../auth/admin-routes';
import { guardRoutes } from '../auth/guard';
import { authRoutes } from '../auth/routes';
import { ownSensorRoutes } from '../catalogue/own-sensors';
import { catalogueRoutes } from '../catalogue/routes';
import { commandRoutes } from '../commands/routes';
import type { Context } from '../context';
import { deviceRoutes } from '../devices/routes';
import { settingsRoutes } from '../devices/settings-routes';
import { displayRoutes } from '../displays/routes';
import { farmRoutes } from '../farms/routes';
import { flockRoutes } from '../flocks/routes';
import { healthRoutes } from '../health/routes';
import { connectionRoutes } from '../ingest/connection-routes';
import { ingestRoutes } from '../ingest/routes';
import { mqttRoutes } from '../mqtt/routes';
import { bellRoutes } from '../notify/bell-routes';
import { pushRoutes } from '../notify/push-routes';
import { notificationRoutes } from '../notify/routes';
import { webhookRoutes } from '../notify/webhook-routes';
import { serverStateRoutes } from '../ops/routes';
import { readingRoutes } from '../readings/routes';
import { reportRoutes } from '../report/routes';
import { summaryRoutes } from '../summary/routes';
import { invitationRoutes } from '../team/invitation-routes';
import { teamRoutes } from '../team/routes';
import { tokenRoutes } from '../tokens/routes';
import type { Api } from './api';
import { parseJsonBody } from './json-body';
import { describeApi } from './openapi';
import { shedOverload } from './overload';
import { invalidInput } from './refusal';

const FEATURES: Record<string, (api: Api, context: Context) => void> = {
  'Signing in': authRoutes,
  Account: accountRoutes,
  Users: userAdminRoutes,
  Farm: farmRoutes,
  Team: teamRoutes,
  Invitations: invitationRoutes,
  Devices: deviceRoutes,
  Settings: settingsRoutes,
  Flocks: flockRoutes,
  'Flock report': reportRoutes,
  Commands: commandRoutes,
  Catalogue: catalogueRoutes,
  'Own sensors': ownSensorRoutes,
  Ingest: ingestRoutes,
  Connecting: connectionRoutes,
  MQTT: mqttRoutes,
  Readings: readingRoutes,
  Summary: summaryRoutes,
  Health: healthRoutes,
  Alerts: alertRoutes,
  Notifications: notificationRoutes,
  Bell: bellRoutes,
  Push: pushRoutes,
  Webhooks: webhookRoutes,
  Tokens: tokenRoutes,
  Displays: displayRoutes,
  Server: serverStateRoutes,
};

export async function apiRoutes(api: FastifyInstance, context: Context): Promise<void> {
  api.removeAllContentTypeParsers();
  api.addContentTypeParser(
    'application/json',
    { parseAs: 'string' },
    async (_: unknown, text: string) => parseJsonBody(text),
  );
  api.setValidatorCompiler<z.ZodType>(({ schema, httpPart = 'input' }) => (input) => {
    const result = schema.safeParse(input);
    return result.success
      ? { value: result.data }
      : { error: invalidInput(result.error, httpPart) };
  });
  // The compiler has checked each answer against its schema, so none is parsed again here.
  api.setSerializerCompiler(() => (answer) => JSON.stringify(answer));

  guardRoutes(api, context);
  shedOverload(api);
  await describeApi(api);
  for (const [tag, addRoutes] of Object.entries(FEATURES)) {
    await api.register(async (scope) => {
      scope.addHook('onRoute', (route) => {
        if (route.schema) route.schema.tags = [tag];
      });
      addRoutes(scope.withTypeProvider(), context);
    });
  }
}
