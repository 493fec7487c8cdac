import { once } from 'node:events';
import { copyFile, readFile, rename, writeFile } from 'node:fs/promises';
import { connect as connectPlainly } from 'node:net';
import { connect } from 'node:tls';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startTls } from '../../../../src/server/platform/runtime/tls';
import { ADMIN_PASSWORD } from '../../../support/api';
import { callSecurely, createAuthority, hasOpenssl } from '../../../support/certificates';
import { DAY, expectError } from '../../../support/house';
import { hasMosquitto, mosquittoPub } from '../../../support/mosquitto';
import { connectDevice } from '../../../support/mqtt-device';
import { startTestServer } from '../../../support/test-server';
import { fails, printed, scratchFile, scratchFolder, start } from './run';

/** The name in the certificate that a new connection is shown. */
async function nameAt(port: number, ca: string) {
  const socket = connect({ host: '127.0.0.1', port, ca });
  await once(socket, 'secureConnect');
  const { subject } = socket.getPeerCertificate();
  socket.destroy();
  return subject.CN;
}

/** A farm that ran without TLS, and is started again with it at the same ports. */
async function turnTlsOn() {
  const authority = await createAuthority();
  const tls = await authority.issue('first');
  const before = await startTestServer({ mqttPort: 0 });
  onTestFinished(() => before.close());
  const farm = await before.addFarm();
  const device = await farm.addDevice();
  await before.stop();
  const [port, mqttPort] = [Number(new URL(before.url).port), before.mqttPort ?? 0];
  const { dataDir } = before;
  const server = await startTestServer({ dataDir, port, mqttPort, tls, logLevel: 'silent' });
  onTestFinished(() => server.stop());
  return { ...authority, tls, server, plain: before, port, mqttPort, farm, device };
}

describe.skipIf(!hasOpenssl || !hasMosquitto)('a server with a certificate', () => {
  it('moves people to HTTPS, and goes on serving what was set up without it', async () => {
    const { server, plain, port, mqttPort, ca, file, farm, device } = await turnTlsOn();
    const origin = `https://127.0.0.1:${port}`;
    expect(server.url).toBe(origin);
    const body = { username: 'admin', password: ADMIN_PASSWORD };
    expect((await callSecurely(`${origin}/api/auth/login`, ca, { body })).status).toBe(200);
    expectError(
      await plain.anonymous.call('POST', '/auth/login', { body }),
      403,
      'forbidden',
      /https:/,
    );
    const page = await fetch(`${plain.url}/houses?tab=plan`, { redirect: 'manual' });
    expect([page.status, page.headers.get('location')]).toEqual([307, `${origin}/houses?tab=plan`]);
    expect((await fetch(`${plain.url}/healthz`, { redirect: 'manual' })).status).toBe(200);

    const timed = (co2: number) => ({ co2, timestamp: server.clock.iso(co2 - 1000) });
    await device.send(timed(601));
    await callSecurely(`${origin}/api/ingest`, ca, { token: device.key, body: timed(602) });
    await mosquittoPub(mqttPort, 'barn', timed(603), '-u', device.key);
    await mosquittoPub(mqttPort, 'barn', timed(604), '-u', device.key, '--cafile', file, '-V', '5');
    expect((await device.readings()).map(({ co2 }) => co2)).toEqual([601, 602, 603, 604]);
    const stranger = mosquittoPub(mqttPort, 'barn', '1', '--cafile', file);
    await expect(stranger).rejects.toThrow(/not authori/);
    expect(await farm.get(`${device.path}/connection`)).toMatchObject({ mqtt_tls: true });

    // Neither a silent caller nor half a handshake holds up the stop.
    const callers = [port, mqttPort].flatMap((each) =>
      ['', '\x16\x03'].map((bytes) => {
        const socket = connectPlainly(each, '127.0.0.1').on('error', () => {});
        return new Promise((resolve) => socket.write(bytes, resolve));
      }),
    );
    await Promise.all(callers);
    await server.stop();
  });

  it('warns admins of its end, and takes a renewed one with no connection lost', async () => {
    const { server, port, mqttPort, ca, tls, issue, device, plain } = await turnTlsOn();
    const { client } = await connectDevice(mqttPort, {
      protocol: 'mqtts',
      ca,
      username: device.key,
    });
    async function warnings() {
      const body = { username: 'admin', password: ADMIN_PASSWORD };
      const { text } = await callSecurely(`${server.url}/api/auth/login`, ca, { body });
      return (await plain.as(JSON.parse(text).token).get('/admin/server')).warnings;
    }
    expect(await warnings()).not.toContain('certificate_ending');
    server.clock.advance(80 * DAY);
    expect(await warnings()).toContain('certificate_ending');

    const renewed = await issue('renewed', { days: 200 });
    await copyFile(renewed.cert, tls.cert);
    await server.checkServer();
    expect(await nameAt(port, ca)).toBe('first');
    await copyFile(renewed.key, tls.key);
    await server.checkServer();
    expect([await nameAt(port, ca), await nameAt(mqttPort, ca)]).toEqual(['renewed', 'renewed']);
    expect(await warnings()).not.toContain('certificate_ending');
    await client.publishAsync('barn', '{"co2":600}', { qos: 1 });
  });

  it('says once why it keeps the old certificate', async () => {
    const { issue, ca } = await createAuthority();
    const [files, brief] = [await issue('first'), await issue('brief', { days: 1 })];
    const said: string[] = [];
    const say = (line: unknown) => void said.push(String(line));
    const tls = await startTls(files, () => Date.now() + 2 * DAY, { warn: say, error: say });
    onTestFinished(tls.stop);
    const [cert, key] = [await readFile(brief.cert, 'utf8'), await readFile(brief.key, 'utf8')];
    const steps: [string, string, RegExp][] = [
      [files.cert, cert.slice(0, 300), /first.pem holds no PEM certificate/],
      [files.cert, cert, /first.key is not the key/],
      [files.key, '', /first.key holds no PEM private key/],
      [files.key, key, /is valid only from/],
      [files.cert, cert + ca.slice(0, 300), /first.pem is cut short/],
    ];
    for (const [file, content, cause] of steps) {
      // In one step, or the server's own look could find the file empty.
      await writeFile(`${file}.new`, content);
      await rename(`${file}.new`, file);
      await tls.check();
      await tls.check();
      expect(said.splice(0).filter((line) => cause.test(line))).toEqual([
        expect.stringContaining('The old TLS certificate stays in use'),
      ]);
    }
  });

  it('is started by two flags, and reached by a command that trusts its issuer', async () => {
    const { issue, file } = await createAuthority();
    const { cert, key } = await issue('first');
    const env = { FARM_HOST: '127.0.0.1', FARM_PORT: '0', FARM_DATA: scratchFolder() };
    const server = start(['serve', '--tls-cert', cert, '--tls-key', key], env);
    const url = await printed(server, /running at (https:\S+)/);
    const log = scratchFile('timestamp,co2\n2026-03-14T06:00Z,600\n');
    const send = ['import', log, '--url', url, '--key', 'fcd_unknown'];
    const lines = await Promise.all([
      fails(send),
      fails(send, { NODE_EXTRA_CA_CERTS: file }),
      fails(['serve', '--tls-cert', cert], env),
      fails(['serve', '--tls-cert', key, '--tls-key', cert], env),
    ]);
    const causes = [
      /NODE_EXTRA_CA_CERTS/,
      /refused the key/,
      /both/,
      /first.key holds no PEM cert/,
    ];
    expect(lines).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  });
});
