import { exec } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { scripts } from '../../package.json';
import { succeeds } from '../server/cli/run';
import { startTestServer } from '../support/test-server';

const ROOT = resolve(import.meta.dirname, '../..');
const DOCS = readdirSync(join(ROOT, 'docs')).flatMap((name) =>
  name.endsWith('.md') ? `docs/${name}` : [],
);
const PAGES = ['README.md', 'NOTICE.md', 'examples/README.md', ...DOCS];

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

test('every link leads somewhere, and the README lists every page', () => {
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
  expect(DOCS.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

test('every file and task that it names exists', () => {
  const paths = found(MANUAL, /`((?:src|tests|build|examples)\/[\w./-]+)`/g);
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(found(MANUAL, /npm run ([\w:]+)/g)));
});

test("it has every setting of the server, and only the command line's own flags", async () => {
  const settings = found(await succeeds(['serve', '--help']), /(FARM_\w+)/g);
  expect(settings).toContain('FARM_DATABASE_URL');
  expect(settings.filter((name) => !read('docs/running.md').includes(name))).toEqual([]);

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
