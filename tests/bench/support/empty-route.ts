/* The most that our framework could take: a route that parses the body, and keeps nothing. */
import { freePort } from '../../support/built-server';
import { launch } from './launch';
import type { Writable } from './writers';

const SOURCE = `
  const app = require('fastify')();
  let taken = 0;
  app.addHook('onRequest', ({ headers }, _, done) => {
    headers['content-type'] = 'application/json';
    done();
  });
  app.post('/', async () => ({ taken: (taken += 1) }));
  app.get('/', async () => taken);
  app.listen({ host: '127.0.0.1', port: Number(process.argv[1]) });`;

export async function startEmptyRoute(): Promise<Writable & { stop(): Promise<void> }> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  return {
    ...(await launch(process.execPath, ['--eval', SOURCE, String(port)], {}, url)),
    name: 'an empty Fastify route',
    url,
    write: (_, [sample]) => ({ path: '/', body: JSON.stringify(sample) }),
    countSince: async () => Number(await (await fetch(url)).text()),
  };
}
