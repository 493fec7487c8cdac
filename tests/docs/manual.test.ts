import { exec } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { scripts } from '../../package.json';
import { workbook } from '../logs/read';
import { PATIENTLY, printed, scratchFolder, start, succeeds } from '../server/entry/cli/run';
import { ADMIN_PASSWORD } from '../support/api';
import { hasMosquitto } from '../support/mosquitto';
import { startReceiver } from '../support/receiver';
import { startTestServer } from '../support/test-server';

const ROOT = resolve(import.meta.dirname, '../..');
const filesIn = (folder: string) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map(
    (name) => `${folder}/${name.replaceAll('\\', '/')}`,
  );
const DOCS = filesIn('docs').filter((path) => path.endsWith('.md'));
const PAGES = ['README.md', 'CHANGELOG.md', 'NOTICE.md', 'examples/README.md', ...DOCS];

const read = (path: string) => readFileSync(resolve(ROOT, path), 'utf8');
const found = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map((match) => match[1]);
const MANUAL = PAGES.map(read).join('\n');
const COMMANDS = found(MANUAL, /^```sh\n(.*?)^```/gms).flatMap((block) =>
  block.replaceAll('\\\n', ' ').split('\n'),
);

const anchorsOf = (path: string) =>
  found(read(path), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link leads somewhere, and the README lists every page once', () => {
  const broken = PAGES.flatMap((page) =>
    found(read(page), /\]\((?!https?:)([^)]+)\)/g)
      .filter((link) => {
        const [file, anchor] = link.split('#');
        const path = file ? resolve(ROOT, dirname(page), file) : resolve(ROOT, page);
        return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
      })
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
  expect(found(read('README.md'), /^\| \[.+?\]\((.+?)\)/gm).sort()).toEqual(DOCS.toSorted());
});

test('every file and task that it names exists', () => {
  const paths = found(
    MANUAL,
    /(?<![\w./-])((?:src|tests|build|scripts|examples|docs|\.ci)\/[\w./-]*\w)/g,
  );
  expect(paths).toContain('src/server/entry/hooks.ts');
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);

  const files = ['src', 'tests'].flatMap((folder) => filesIn(folder));
  const names = new Set([...readdirSync(ROOT), ...files.map((path) => basename(path))]);
  expect(found(MANUAL, /`([\w.-]+\.(?:tsx?|mjs))`/g).filter((name) => !names.has(name))).toEqual(
    [],
  );

  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(found(MANUAL, /npm run ([\w:]+)/g)));
});

test("it has every setting of the server, and only the command line's own flags", async () => {
  const settings = found(await succeeds(['serve', '--help']), /(FARM_\w+)/g);
  expect(settings).toContain('FARM_DATABASE_URL');
  const listed = found(read('docs/running/running.md'), /^\|[^|]*\| `(FARM_\w+)` \|/gm);
  expect(new Set(listed)).toEqual(new Set(settings));

  const lines = COMMANDS.join('\n');
  for (const name of new Set(found(lines, /\bfarm-climate ([\w-]+)/g))) {
    const uses = found(lines, new RegExp(`farm-climate ${name}(.*)`, 'g')).join(' ');
    const known = found(await succeeds([name, '--help']), /(--[\w-]+)/g);
    expect(known, name).toEqual(expect.arrayContaining(found(uses, /(--[\w-]+)/g)));
  }
});

test.skipIf(process.platform === 'win32')('its curl commands work as written', async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const farm = await server.addFarm();
  const env = {
    PATH: process.env.PATH,
    SERVER: server.url,
    PASSWORD: ADMIN_PASSWORD,
    TOKEN: farm.token,
    DEVICE_KEY: (await farm.addDevice({ device_id: 'house-1' })).key,
    ISSUER_TOKEN: (await farm.addToken({ kind: 'issuer' })).token,
  };
  const calls = COMMANDS.filter((line) => line.startsWith('curl '));
  expect(calls.length).toBeGreaterThan(2);
  for (const call of calls) {
    const aimed = call.replace(/https?:\/\/[^/\s]+/, server.url);
    const { stdout } = await promisify(exec)(`${aimed} -s -w ' %{http_code}'`, { env });
    expect(stdout, call).toMatch(/ 20[01]$/);
  }
});

test('its commands for devices, backups and passwords work as written', async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const { key } = await (await server.addFarm()).addDevice();
  const folder = scratchFolder();
  const ours: Record<string, string> = {
    KEY: key,
    'http://127.0.0.1:8080': server.url,
    'barn.csv': join(folder, 'barn.csv'),
    'barns.xlsx': join(folder, 'barns.xlsx'),
    '/mnt/backups/farm.db': join(folder, 'farm.db'),
    '/var/lib/farm-climate': server.dataDir,
    './data': server.dataDir,
  };
  writeFileSync(ours['barn.csv'], 'time,temperature\n2026-03-01 06:00,27.4\n');
  const rows = [3, 4].map((house) => ['2026-03-01 07:00', house, 900]);
  writeFileSync(ours['barns.xlsx'], workbook({ Log: [['Time', 'House', 'Gas1'], ...rows] }));

  function usesOf(name: string) {
    const uses = found(COMMANDS.join('\n'), new RegExp(`^farm-climate (${name} [^#\\n]*)`, 'gm'));
    expect(uses, name).not.toEqual([]);
    return [...new Set(uses)].map((use) => found(use, /(\S+)/g).map((word) => ours[word] ?? word));
  }

  for (const args of usesOf('simulate')) {
    const device = start(args);
    await printed(device, /temperature \d/);
    await device.end();
  }
  for (const args of ['import', 'reset-password', 'backup'].flatMap(usesOf)) await succeeds(args);
  await server.stop();
  for (const args of usesOf('restore')) await succeeds(args);
});

test.skipIf(!hasMosquitto)('its MQTT command stores a reading', async () => {
  const server = await startTestServer({ mqttPort: 0 });
  onTestFinished(() => server.close());
  const farm = await server.addFarm();
  const env = { PATH: process.env.PATH, DEVICE_KEY: (await farm.addDevice()).key };
  const call = COMMANDS.find((line) => line.startsWith('mosquitto_pub '));
  await promisify(exec)(`${call} -p ${server.mqttPort}`, { env });
  expect(await farm.get('/readings')).toMatchObject([{ temperature: 27.4 }]);
});

test('its check of a webhook passes a real call, and no altered one', async () => {
  const server = await startTestServer({ allowPrivateTargets: true });
  const receiver = await startReceiver();
  onTestFinished(() => server.close().then(receiver.close));
  const farm = await server.addFarm();
  const { secret } = await farm.post('/webhooks', { url: receiver.url });
  await farm.post('/notifications/test-alarm');
  await server.deliver();
  await expect.poll(() => receiver.requests, PATIENTLY).not.toEqual([]);

  const [source] = found(read('docs/using/webhooks.md'), /^```js\n(.*?)^```/gms);
  const { isGenuine } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const [{ headers, body }] = receiver.requests;
  expect(isGenuine(secret, headers, body)).toBe(true);
  expect(isGenuine(secret, headers, `${body} `)).toBe(false);
});
