import type { FastifyInstance } from 'fastify';
import type { z } from 'zod';
import type { ServerState } from '../../domain/api/summary';
import { displayRoutes } from '../outputs/displays/routes';
import { wallRoutes } from '../outputs/displays/wall-routes';
import { healthRoutes } from '../outputs/health/routes';
import { serverStateRoutes } from '../outputs/monitor/routes';
import type { NotifyContext } from '../outputs/notifications/channels/config';
import { bellRoutes } from '../outputs/notifications/routes/bell-routes';
import { channelRoutes } from '../outputs/notifications/routes/channel-routes';
import { contactRoutes } from '../outputs/notifications/routes/contact-routes';
import { pushRoutes } from '../outputs/notifications/routes/push-routes';
import { notificationRoutes } from '../outputs/notifications/routes/routes';
import { webhookRoutes } from '../outputs/notifications/routes/webhook-routes';
import { overviewRoutes } from '../outputs/overview/routes';
import { reportRoutes } from '../outputs/reports/routes';
import { plainPageRoutes } from '../outputs/summary/plain-page';
import { summaryRoutes } from '../outputs/summary/routes';
import { guardRoutes } from '../people/access/guard';
import type { AccessContext } from '../people/access/identify';
import { farmRoutes } from '../people/farms/routes';
import { organisationLinkRoutes } from '../people/organisations/link-routes';
import { organisationRoutes } from '../people/organisations/routes';
import { invitationRoutes } from '../people/team/invitation-routes';
import { teamRoutes } from '../people/team/routes';
import { accountRoutes } from '../people/users/account-routes';
import { userAdminRoutes } from '../people/users/admin-routes';
import { authRoutes } from '../people/users/routes';
import { type Api, parseJsonBody } from '../platform/http/api';
import { invalidInput } from '../platform/http/http-error';
import { shedOverload } from '../platform/http/overload';
import { answerRepeatsOnce } from '../platform/http/repeats';
import { ownSensorRoutes } from '../things/catalogue/own-sensors';
import { catalogueRoutes } from '../things/catalogue/routes';
import { commandRoutes } from '../things/devices/command-routes';
import { deviceRoutes } from '../things/devices/routes';
import { fleetRoutes } from '../things/fleet/routes';
import { flockRoutes } from '../things/flocks/routes';
import { houseRoutes } from '../things/houses/routes';
import { settingsRoutes } from '../things/houses/settings-routes';
import { tokenRoutes } from '../things/tokens/routes';
import { alertRoutes } from '../watching/alarms/routes';
import { readingRoutes } from '../watching/history/routes';
import { connectionRoutes } from '../watching/ingest/connection-routes';
import { importRoutes } from '../watching/ingest/import-routes';
import type { IngestContext } from '../watching/ingest/intake';
import { ingestRoutes } from '../watching/ingest/routes';
import { mqttRoutes } from '../watching/mqtt/routes';
import { describeApi } from './openapi';

/** All that the running server has. Each feature takes its own part. */
export type Services = AccessContext &
  IngestContext &
  NotifyContext & { describeServer(): Promise<ServerState> };

const FEATURES: Record<string, (api: Api, context: Services) => void> = {
  'Signing in': authRoutes,
  Account: accountRoutes,
  Users: userAdminRoutes,
  Farm: farmRoutes,
  Team: teamRoutes,
  Invitations: invitationRoutes,
  Organisations(api, context) {
    organisationRoutes(api, context);
    organisationLinkRoutes(api, context);
    wallRoutes(api, context);
  },
  Houses: houseRoutes,
  Devices: deviceRoutes,
  Settings: settingsRoutes,
  Flocks: flockRoutes,
  'Flock report': reportRoutes,
  Commands: commandRoutes,
  Catalogue: catalogueRoutes,
  Fleet: fleetRoutes,
  'Own sensors': ownSensorRoutes,
  Ingest: ingestRoutes,
  Imports: importRoutes,
  Connecting: connectionRoutes,
  MQTT: mqttRoutes,
  Readings: readingRoutes,
  Summary: summaryRoutes,
  Overview: overviewRoutes,
  Health: healthRoutes,
  Alerts: alertRoutes,
  Notifications: notificationRoutes,
  Contacts: contactRoutes,
  Channels: channelRoutes,
  Bell: bellRoutes,
  Push: pushRoutes,
  Webhooks: webhookRoutes,
  Tokens: tokenRoutes,
  Displays(api, context) {
    displayRoutes(api, context);
    plainPageRoutes(api, context);
  },
  Server: serverStateRoutes,
};

export async function apiRoutes(api: FastifyInstance, context: Services): Promise<void> {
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
  answerRepeatsOnce(api);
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
