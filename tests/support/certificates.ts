import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { findProgram } from './programs';

const OPENSSL = findProgram('openssl', 'Install it with: apt-get install openssl');

export const hasOpenssl = OPENSSL !== null;

/** A certificate authority for the length of one test, in a folder that the test may use too. */
export async function createAuthority() {
  const folder = await mkdtemp(join(tmpdir(), 'farm-authority-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));

  async function make(name: string, days: number, ...flags: string[]) {
    const files = { cert: join(folder, `${name}.pem`), key: join(folder, `${name}.key`) };
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'.split(' ');
    const about = ['-subj', `/CN=${name}`, '-days', String(days), ...flags];
    const args = [...request, ...about, '-out', files.cert, '-keyout', files.key];
    await promisify(execFile)(OPENSSL ?? '', args);
    return files;
  }

  const root = await make('authority', 900);
  return {
    folder,
    file: root.cert,
    ca: await readFile(root.cert, 'utf8'),
    issue: (name: string, { days = 90, names = 'IP:127.0.0.1' } = {}) =>
      make(
        name,
        days,
        ...['-CA', root.cert, '-CAkey', root.key],
        ...['-addext', `subjectAltName=${names}`, '-addext', 'basicConstraints=CA:FALSE'],
      ),
  };
}

interface SecureCall {
  token?: string;
  /** Makes it a POST. */
  body?: unknown;
  headers?: Record<string, string>;
}

/** `fetch` cannot be given an authority to trust. */
export async function callSecurely(url: string, ca: string, call: SecureCall = {}) {
  const { token, body } = call;
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(body !== undefined && { 'content-type': 'application/json' }),
    ...call.headers,
  };
  const method = body === undefined ? 'GET' : 'POST';
  const sent = request(url, { ca, method, headers, agent: false }).end(JSON.stringify(body));
  const response: IncomingMessage = (await once(sent, 'response'))[0];
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}
