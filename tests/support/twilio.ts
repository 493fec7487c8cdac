import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Json } from './api';

export const TWILIO_ACCOUNT = {
  account_sid: `AC${'0'.repeat(32)}`,
  auth_token: 'secret-of-the-account',
  from: '+14155550100',
};

/** A stand-in for Twilio's REST API on loopback, written from its reference. */
export async function startTwilio() {
  const { account_sid, auth_token } = TWILIO_ACCOUNT;
  const root = `/2010-04-01/Accounts/${account_sid}`;

  function create(kind: string, form: Record<string, string>): [number, Json] {
    const next = twilio.refusals.shift();
    if (next)
      return [next[0], { code: next[1], status: next[0], message: `Account ${account_sid}` }];
    if (!/^(whatsapp:)?\+\d+$/.test(form.To ?? '')) return [400, { code: 21211, status: 400 }];
    if ((form.Twiml?.length ?? 0) > 4000 || (form.Body?.length ?? 0) > 1600)
      return [400, { code: 21617 }];
    const sid = `${kind === 'Calls' ? 'CA' : 'SM'}${twilio.sent.length}`;
    // Outside a conversation, WhatsApp takes a free text and only then fails it.
    const isUnwanted = form.To?.startsWith('whatsapp:') && !form.ContentSid;
    const arrived = isUnwanted
      ? { status: 'undelivered', error_code: 63016 }
      : { status: 'delivered' };
    twilio.sent.push({
      ...form,
      sid,
      kind,
      fate: kind === 'Calls' ? { status: 'ringing' } : arrived,
    });
    return [201, { sid, status: 'queued', error_code: null }];
  }

  const server = createServer(async (request, response) => {
    const form = Object.fromEntries(new URLSearchParams(await text(request)));
    if (twilio.isHanging) return;
    const [, kind, sid] = request.url?.replace(root, '').replace('.json', '').split('/') ?? [];
    const known = twilio.sent.find((each) => each.sid === sid);
    let reply: [number, Json] = [
      200,
      known ? { sid, ...known.fate } : { sid: account_sid, status: 'active' },
    ];
    if (request.headers.authorization !== `Basic ${btoa(`${account_sid}:${auth_token}`)}`) {
      reply = [401, { code: 20003, status: 401 }];
    } else if (request.method === 'POST') reply = create(kind ?? '', form);
    response
      .writeHead(reply[0], { 'content-type': 'application/json' })
      .end(JSON.stringify(reply[1]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const twilio = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    isHanging: false,
    /** The HTTP status and Twilio's code that the next messages or calls are refused with. */
    refusals: [] as [number, number][],
    /** A test sets a call's `fate`. */
    sent: [] as Json[],
    /** Such as `Calls +20100`. */
    heard: () => twilio.sent.map(({ kind, To }) => `${kind} ${To}`),
    /** Calls the server at `origin` as Twilio would call `url`. */
    callBack(origin: string, url: string, fields: Record<string, string>, key = auth_token) {
      const signed = Object.keys(fields)
        .sort()
        .reduce((all, name) => all + name + fields[name], url);
      const headers = {
        'x-twilio-signature': createHmac('sha1', key).update(signed).digest('base64'),
      };
      const body = new URLSearchParams(fields);
      return fetch(origin + new URL(url).pathname, { method: 'POST', headers, body });
    },
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
  return twilio;
}
