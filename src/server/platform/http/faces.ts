import { join, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { HttpError } from './http-error';

const PREFIXES = { app: '/', kiosk: '/kiosk/', widgets: '/widgets/' };

/** A television must start from its cache after a power cut. The kiosk looks for new releases itself. */
const KIOSK_START = /^\/kiosk(\/|\/start\.js\?release=\w+)?(\?(?!preview).*)?$/;

/** Files under `assets` have their content's hash in their name. */
function cacheControlOf(file: string, url: string): string {
  if (KIOSK_START.test(url)) return 'private, max-age=31536000';
  const isHashed = file.split(sep).at(-2) === 'assets';
  return isHashed ? 'public, max-age=31536000, immutable' : 'no-cache';
}

/** The app routes in the browser, so any address that is no file or call is one of its pages. */
function isAppPage({ method, url, headers }: FastifyRequest): boolean {
  if (method !== 'GET' && method !== 'HEAD') return false;
  if (/^\/(api|assets|kiosk|widgets|metrics)([/?]|$)/.test(url)) return false;
  const looksLikeFile = /^[^?]*\.\w+(\?|$)/.test(url);
  return !looksLikeFile || (headers.accept?.includes('text/html') ?? false);
}

/** Serves the built app, kiosk, and widgets with their gallery. With no folder, the server is the API alone. */
export async function serveFaces(
  app: FastifyInstance,
  facesDir: string | undefined,
): Promise<void> {
  const sendPage = (reply: FastifyReply, face: string): FastifyReply =>
    reply.sendFile('index.html', join(facesDir ?? '', face));

  app.setNotFoundHandler((request, reply) => {
    // A page that is itself missing comes back here, and must not be asked for again.
    const isFirstTry = !reply.hasHeader('content-location');
    if (facesDir && isFirstTry && isAppPage(request)) {
      return sendPage(reply.header('content-location', '/'), 'app');
    }
    throw new HttpError('not_found', `There is no ${request.method} ${request.url.split('?')[0]}.`);
  });
  if (!facesDir) return;

  // The file server refuses any path with a backslash, which an id in a page's address may have.
  app.addHook('onRequest', (request, reply, done) => {
    if (/%5c/i.test(request.url) && isAppPage(request))
      sendPage(reply.header('content-location', '/'), 'app');
    else done();
  });

  for (const [face, prefix] of Object.entries(PREFIXES)) {
    const parts = face === 'widgets' ? [face, 'gallery'] : [face];
    // What the build before this one left for pages that are still open. A first build has none.
    const previous = parts.map((part) => join('previous', part));
    await app.register(fastifyStatic, {
      root: [...parts, ...previous].map((folder) => join(facesDir, folder)),
      suppressWarning: true,
      prefix,
      decorateReply: face === 'app',
      preCompressed: true,
      cacheControl: false,
      setHeaders(reply, file) {
        reply.header('cache-control', cacheControlOf(file, reply.request.url));
        // A worker's reach ends at its own folder, which would leave out `/kiosk` with no slash.
        if (face === 'kiosk') reply.header('service-worker-allowed', '/kiosk');
      },
    });
  }
  app.get('/kiosk', (_, reply) => sendPage(reply, 'kiosk'));
  for (const path of ['/widgets', '/widgets/'])
    app.get(path, (_, reply) => sendPage(reply, 'gallery'));
}
