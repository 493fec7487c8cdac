import { resolve } from 'node:path';
import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';

const EXAMPLES = resolve(import.meta.dirname, '../../examples');

export interface PartnerSite {
  /** An origin that is not the server's. It serves the files of examples/. */
  url: string;
  /** Serves one more file, as HTML unless the headers say otherwise, and gives its address. */
  add(path: string, body: string, headers?: Record<string, string>): string;
  close(): Promise<void>;
}

export async function startPartnerSite(): Promise<PartnerSite> {
  const added = new Map<string, { body: string; headers: Record<string, string> }>();
  const site = Fastify({ forceCloseConnections: true });
  site.addHook('onRequest', async (request, reply) => {
    const file = added.get(request.url.replace(/\?.*/, ''));
    if (file) return reply.type('text/html; charset=utf-8').headers(file.headers).send(file.body);
  });
  // Chromium asks for an icon by itself, and logs an error when there is none.
  site.get('/favicon.ico', (_request, reply) => reply.code(204).send());
  await site.register(fastifyStatic, { root: EXAMPLES });
  const url = await site.listen({ port: 0, host: '127.0.0.1' });
  return {
    url,
    add(path, body, headers = {}) {
      added.set(path, { body, headers });
      return url + path;
    },
    close: () => site.close(),
  };
}
