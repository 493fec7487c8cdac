import type { FastifyInstance } from 'fastify';

const HTTPS_ONLY_SECONDS = 180 * 24 * 3600;

const CONTENT_POLICY = [
  "default-src 'self'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'self'",
];

/** Fixed once. Helmet's plugin works them out for each request, at a tenth of a reading's cost. */
export function addSecurityHeaders(app: FastifyInstance, publicUrl = ''): void {
  const headers = {
    'content-security-policy': CONTENT_POLICY.join(';'),
    // Partners' pages load the widgets from here.
    'cross-origin-resource-policy': 'cross-origin',
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
    'x-frame-options': 'SAMEORIGIN',
    // A farm's own network often has no HTTPS, so only a public address that has it insists on it.
    ...(publicUrl.startsWith('https:') && {
      'strict-transport-security': `max-age=${HTTPS_ONLY_SECONDS}`,
    }),
  };
  app.addHook('onRequest', (_, reply, done) => {
    reply.headers(headers);
    done();
  });
}
