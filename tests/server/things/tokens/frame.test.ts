import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';

async function framersOf(url: string) {
  const { headers } = await fetch(url);
  const ancestors = /frame-ancestors (.*)/.exec(headers.get('content-security-policy') ?? '')?.[1];
  return { ancestors, legacy: headers.get('x-frame-options') };
}

describeServer("a token's frame", (server) => {
  it("may be framed by the token's origins alone, and no other page may be", async () => {
    const farm = await server.addFarm();
    const origins = ['https://mill.example', 'http://127.0.0.1:8000'];
    const { frameUrl, token } = await farm.addToken({ kind: 'embed', origins });
    expect(frameUrl).toMatch(new RegExp(`^${server.url}/.*#token=${token}$`));
    expect(await framersOf(frameUrl)).toEqual({ ancestors: origins.join(' '), legacy: null });

    const open = await farm.addToken({ kind: 'embed' });
    expect((await framersOf(open.frameUrl)).ancestors).toBe('*');
    for (const path of ['/', '/kiosk', '/widgets/', '/api/openapi.json']) {
      expect(await framersOf(server.url + path)).toEqual({
        ancestors: "'self'",
        legacy: 'SAMEORIGIN',
      });
    }
  });

  it('is not widened by an origin with marks of a policy, and no other kind has one', async () => {
    const farm = await server.addFarm();
    const odd = await farm.addToken({ kind: 'embed', origins: ['https://*.com', 'https://a;b'] });
    const display = await farm.addToken({ kind: 'display' });
    expect(display.frameUrl).toBeUndefined();
    const others = [`?id=${display.id}`, '?id=%00', '?id=a&id=b', ''];
    for (const url of [odd.frameUrl, ...others.map((end) => `${server.url}/widgets/frame${end}`)]) {
      expect((await framersOf(url)).ancestors, url).toBe("'none'");
    }
  });

  it('shows only its own token, which can also ask for its address', async () => {
    const farm = await server.addFarm();
    const closed = await farm.addToken({ kind: 'embed', origins: ['https://mill.example'] });
    const open = await farm.addToken({ kind: 'embed' });
    const statusIn = async (frameId: string) =>
      (await server.as(`${closed.token}.${frameId}`).call('GET', '/dashboard/summary')).status;
    expect([await statusIn(closed.id), await statusIn(open.id)]).toEqual([200, 401]);
    expect(await closed.get('/access-tokens/self')).toEqual({
      frame_url: closed.frameUrl,
      origins: ['https://mill.example'],
      expires_at: null,
    });
  });
});
