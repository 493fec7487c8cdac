import type { FastifyInstance } from 'fastify';
import type { Database } from '../../platform/db/tables';
import { contentPolicy } from '../../platform/http/create-app';

const FRAME_PATH = '/widgets/frame';

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Farm Climate</title>
<script type="module" src="frame.js"></script>
<body></body>
</html>`;

/** A host may hold marks that would end or widen a policy, such as `;` and `*`. */
const PLAIN_ORIGIN = /^https?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d+)?$/;

/** The token itself is in the fragment, which no server or log sees. */
export function frameUrl(server: string, { id, token }: { id: string; token: string }): string {
  return `${server}${FRAME_PATH}?id=${id}#token=${token}`;
}

async function ancestorsOf(db: Database, id: unknown): Promise<string> {
  if (typeof id !== 'string' || !/^[\da-f-]{36}$/.test(id)) return "'none'";
  const tokens = db.selectFrom('access_tokens').select(['kind', 'origins']);
  const token = await tokens.where('id', '=', id).executeTakeFirst();
  // A revoked token's page can only say so, and should be seen to.
  if (!token) return '*';
  if (token.kind !== 'embed') return "'none'";
  const origins: string[] | null = JSON.parse(token.origins ?? 'null');
  if (!origins) return '*';
  return origins.filter((origin) => PLAIN_ORIGIN.test(origin)).join(' ') || "'none'";
}

/** The one page that other sites may frame. */
export function serveFrame(app: FastifyInstance, db: Database): void {
  app.get<{ Querystring: { id?: unknown } }>(FRAME_PATH, async ({ query }, reply) =>
    reply
      .removeHeader('x-frame-options')
      .header('content-security-policy', contentPolicy(await ancestorsOf(db, query.id)))
      .header('cache-control', 'no-store')
      .type('text/html; charset=utf-8')
      .send(PAGE),
  );
}
