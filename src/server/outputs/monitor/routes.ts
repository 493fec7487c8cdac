import { type ServerState, serverStateSchema } from '../../../domain/api/summary';
import type { Api } from '../../platform/http/api';

export function serverStateRoutes(
  api: Api,
  { describeServer }: { describeServer(): Promise<ServerState> },
): void {
  api.get(
    '/admin/server',
    {
      config: { allow: ['admin'] },
      schema: {
        summary: "The server's own troubles, its disk and its last backup",
        response: { 200: serverStateSchema },
      },
    },
    describeServer,
  );
}
