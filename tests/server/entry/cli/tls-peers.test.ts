/** TLS between the built server and the real programs that the manual names. */
import { chmod, chown, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ADMIN_PASSWORD, createApi, GOOD_AIR } from '../../../support/api';
import { freePort } from '../../../support/built-server';
import { callSecurely, createAuthority, hasOpenssl } from '../../../support/certificates';
import { findForSweep, runDaemon } from '../../../support/daemon';
import { hasMosquitto, mosquittoPub, startMosquitto } from '../../../support/mosquitto';
import { askPostgres, findInitdb, startCluster, unprivilegedUser } from '../../../support/postgres';
import { IS_SWEEP } from '../../../support/sweep';
import { fails, PATIENTLY, printed, scratchFolder, start } from './run';

const CADDY = findForSweep('caddy');
const AIOSMTPD = findForSweep('aiosmtpd', 'python3-aiosmtpd');
const INITDB = IS_SWEEP ? findInitdb() : null;

const loopback = () => ({
  FARM_HOST: '127.0.0.1',
  FARM_PORT: '0',
  FARM_DATA: scratchFolder(),
  FARM_ADMIN_PASSWORD: ADMIN_PASSWORD,
});

async function serve(env: Record<string, string>) {
  const command = start(['serve'], { ...loopback(), ...env });
  return { command, ...createApi(await printed(command, /running at (\S+)/)) };
}

describe.skipIf(!hasOpenssl)('over TLS', () => {
  it.skipIf(!hasMosquitto)(
    'the server reads a Mosquitto whose issuer it trusts, and no other',
    async () => {
      const { issue, file } = await createAuthority();
      const { cert, key } = await issue('mosquitto');
      const broker = await startMosquitto(`certfile ${cert}`, `keyfile ${key}`);
      onTestFinished(broker.close);
      const FARM_MQTT_URL = `mqtts://127.0.0.1:${broker.port}`;
      const [server, wary] = await Promise.all([
        serve({ FARM_MQTT_URL, NODE_EXTRA_CA_CERTS: file }),
        serve({ FARM_MQTT_URL }),
      ]);
      await printed(wary.command, /unable to verify the first certificate/);

      const device = await (await server.addFarm()).addDevice();
      const admin = await server.admin();
      await admin.post('/admin/mqtt/bindings', { device_serial: device.serial, topic: 'barn' });
      const bindings = async () => (await admin.get('/admin/mqtt')).bindings;
      await expect.poll(bindings, PATIENTLY).toMatchObject([{ listening: true }]);
      await mosquittoPub(broker.port, 'barn', { co2: 640 }, '--cafile', file);
      await expect.poll(device.readings, PATIENTLY).toMatchObject([{ co2: 640 }]);
    },
  );

  it.skipIf(!INITDB).for([
    ['IP:127.0.0.1', '127.0.0.1', 'localhost'],
    ['DNS:localhost', 'localhost', '127.0.0.1'],
  ] as const)(
    'PostgreSQL with a certificate for %s is reached by that name only',
    async ([names, name, other]) => {
      const { issue, file, folder } = await createAuthority();
      const { cert, key } = await issue('postgres', { names });
      const { uid, gid = 0 } = unprivilegedUser();
      await chmod(folder, 0o755);
      if (uid) await chown(key, uid, gid);
      const cluster = await startCluster(INITDB ?? '', [
        'ssl=on',
        `ssl_cert_file=${cert}`,
        `ssl_key_file=${key}`,
      ]);
      onTestFinished(cluster.stop);
      const plain = await cluster.addDatabase();
      const at = (host: string) => `${plain.replace('127.0.0.1', host)}?sslmode=verify-full`;
      const trusting = { NODE_EXTRA_CA_CERTS: file };

      const server = await serve({ FARM_DATABASE_URL: at(name), ...trusting });
      const device = await (await server.addFarm()).addDevice();
      await device.send();
      const sessions = `select distinct ssl from pg_stat_ssl join pg_stat_activity using (pid)
      where application_name = 'farm-climate'`;
      expect(await askPostgres(plain, sessions)).toEqual([{ ssl: true }]);
      await serve({ FARM_DATABASE_URL: `${at(name)}&sslrootcert=${file}` });
      expect(await fails(['serve'], { ...loopback(), FARM_DATABASE_URL: at(name) })).toMatch(
        /certificate/,
      );
      const misnamed = { ...loopback(), FARM_DATABASE_URL: at(other), ...trusting };
      expect(await fails(['serve'], misnamed)).toMatch(/does not match/);
    },
  );

  it.skipIf(!AIOSMTPD).for([
    ['smtps', 'smtps'],
    ['smtp', 'tls'],
  ])(
    'an alarm is mailed by %s to a server whose issuer is trusted, and no other',
    async ([scheme, flag]) => {
      const { issue, file, folder } = await createAuthority();
      const { cert, key } = await issue('mail');
      const [address, box] = [`127.0.0.1:${await freePort()}`, join(folder, 'box')];
      const secure = [`--${flag}cert`, cert, `--${flag}key`, key];
      const args = ['-n', '-d', '-l', address, ...secure, '-c', 'aiosmtpd.handlers.Mailbox', box];
      await runDaemon(AIOSMTPD ?? '', args, 'Server is listening');

      async function mailAlarm(env: object) {
        const farm = await (
          await serve({ FARM_SMTP_URL: `${scheme}://${address}`, ...env })
        ).addFarm();
        await farm.put('/notifications/settings', { emailEnabled: true });
        const { alert } = await farm.post('/notifications/test-alarm');
        return async () => JSON.stringify(await farm.get(`/sensor-alerts/${alert.id}/timeline`));
      }
      await expect.poll(await mailAlarm({}), PATIENTLY).toContain('TLS certificate');
      await expect
        .poll(await mailAlarm({ NODE_EXTRA_CA_CERTS: file }), PATIENTLY)
        .toContain('delivered');
      expect(await readdir(join(box, 'new'))).toHaveLength(1);
    },
  );

  it.skipIf(!CADDY)(
    "the manual's Caddy recipe carries pages, callers' addresses and long polls",
    async () => {
      const { issue, ca, folder } = await createAuthority();
      const { cert, key } = await issue('caddy');
      const origin = `https://127.0.0.1:${await freePort()}`;
      const server = await serve({
        FARM_PUBLIC_URL: origin,
        FARM_TRUST_PROXY: 'loopback',
        FARM_LOG_LEVEL: 'info',
      });
      const manual = await readFile(
        join(import.meta.dirname, '../../../../docs/running/running.md'),
        'utf8',
      );
      const recipe = (/^farm\.example\.com \{\n[^`]+/m.exec(manual)?.[0] ?? '')
        .replace('farm.example.com {', `${origin} {\n\tbind 127.0.0.1\n\ttls ${cert} ${key}`)
        .replace('127.0.0.1:8080', new URL(server.url).host);
      const config = join(folder, 'Caddyfile');
      await writeFile(
        config,
        `{\n\tadmin off\n\tauto_https off\n\tdefault_sni 127.0.0.1\n}\n${recipe}`,
      );
      const env = { HOME: folder };
      await runDaemon(CADDY ?? '', ['run', '--config', config], 'serving initial configuration', {
        env,
      });

      const page = await callSecurely(`${origin}/healthz`, ca, {
        headers: { 'x-forwarded-for': '192.0.2.9' },
      });
      expect([page.status, page.headers['strict-transport-security']]).toEqual([
        200,
        'max-age=15552000',
      ]);
      await printed(server.command, /healthz/);
      expect(server.command.output()).not.toContain('192.0.2.9');

      const farm = await server.addFarm();
      const device = await farm.addDevice();
      const { version } = await farm.summary();
      const poll = callSecurely(
        `${origin}/api/dashboard/summary?wait=30&since=${version}`,
        ca,
        farm,
      );
      const body = { ...GOOD_AIR, temperature: 35 };
      await callSecurely(`${origin}/api/ingest`, ca, { token: device.key, body });
      expect(JSON.parse((await poll).text).alarms).toMatchObject([
        { alert_type: 'temperature_high' },
      ]);
    },
  );
});
