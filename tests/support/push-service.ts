import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes } from 'node:crypto';
import { jwtVerify } from 'jose';
import type { Caller, Json } from './api';
import { type Received, startReceiver } from './receiver';

/** The keys that a browser makes for a subscription, and its reading of a push (RFC 8291). */
export function newBrowserKeys() {
  const ecdh = createECDH('prime256v1');
  const own = ecdh.generateKeys();
  const auth = randomBytes(16);
  const derive = (key: Buffer, salt: Buffer, info: string | Buffer, bytes: number) =>
    Buffer.from(hkdfSync('sha256', key, salt, info, bytes));

  function decrypt(body: Buffer): Json {
    const salt = body.subarray(0, 16);
    const sender = body.subarray(21, 21 + body.readUInt8(20));
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), own, sender]);
    const key = derive(ecdh.computeSecret(sender), auth, info, 32);
    const decipher = createDecipheriv(
      'aes-128-gcm',
      derive(key, salt, 'Content-Encoding: aes128gcm\0', 16),
      derive(key, salt, 'Content-Encoding: nonce\0', 12),
    ).setAuthTag(body.subarray(-16));
    const sealed = body.subarray(21 + sender.length, -16);
    const padded = Buffer.concat([decipher.update(sealed), decipher.final()]);
    return JSON.parse(String(padded.subarray(0, padded.lastIndexOf(2))));
  }

  return { keys: { p256dh: own.toString('base64url'), auth: auth.toString('base64url') }, decrypt };
}

/** As a push service does (RFC 8292). */
async function checkSender({ headers }: Received, publicKey: string, endpoint: string) {
  const [, token = '', key] = /^vapid t=(.+), k=(.+)$/.exec(headers.authorization ?? '') ?? [];
  if (key !== publicKey) throw new Error('Not the key that the browser subscribed with');
  const point = Buffer.from(publicKey, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((n) => n.toString('base64url'));
  const verifier = createPublicKey({ key: { kty: 'EC', crv: 'P-256', x, y }, format: 'jwk' });
  await jwtVerify(token, verifier, { audience: new URL(endpoint).origin });
}

/** Subscribes a browser of the user's at a loopback push service of its own. */
export async function subscribeBrowser(user: Caller) {
  const service = await startReceiver();
  const { keys, decrypt } = newBrowserKeys();
  const { publicKey } = await user.get('/notifications/vapid-key');
  const subscription = { endpoint: service.url, expirationTime: null, keys };
  await user.post('/notifications/subscribe', {
    subscription,
    userAgent: 'Test',
    timestamp: Date.now(),
  });

  /** Each push so far, with its signature checked, decrypted. */
  async function messages(): Promise<Json[]> {
    const requests = [...service.requests];
    for (const request of requests) await checkSender(request, publicKey, service.url);
    return requests.map(({ body }) => decrypt(body));
  }
  return Object.assign(service, { subscription, messages });
}
