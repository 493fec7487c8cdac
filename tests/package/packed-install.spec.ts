import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { build, preview } from 'vite';
import { test } from '../e2e/fixtures';
import { createApi } from '../support/api';

const ROOT = resolve(import.meta.dirname, '../..');
const SQLITE = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node';
const VALUE = '[data-metric="temperature"][data-status="normal"]';

const project = mkdtempSync(join(tmpdir(), 'farm-packed-'));
const stops: (() => unknown)[] = [];

const run = (program: string, args: string[], cwd = project) =>
  execFileSync(program, args, { cwd, encoding: 'utf8' });

/** Starts the installed command, and gives what it has printed once that matches `ready`. */
async function start(args: string[], ready: RegExp) {
  const command = join(project, 'node_modules/.bin/farm-climate');
  const child = spawn(command, [...args, '--port', '0'], { cwd: project });
  const closed = once(child, 'close');
  stops.push(() => child.kill() && closed);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text;
    });
  }
  await expect.poll(() => output, { timeout: 60_000 }).toMatch(ready);
  return (pattern: RegExp) => pattern.exec(output)?.[1] ?? '';
}

test.beforeAll(() => {
  test.setTimeout(300_000);
  const [{ filename }] = JSON.parse(
    run('npm', ['pack', '--json', '--pack-destination', project], ROOT),
  );
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  run('npm', ['install', `./${filename}`, '--ignore-scripts', '--prefer-offline', '--no-audit']);
  // In place of the one install script, which would compile the same file again for minutes.
  cpSync(join(ROOT, SQLITE), join(project, SQLITE));
});

test.afterAll(async () => {
  await Promise.all(stops.map((stop) => stop()));
  rmSync(project, { recursive: true });
});

test('a driver that is absent or will not load is named, with its remedy', async () => {
  const driver = join(project, SQLITE);
  try {
    for (const spoil of [() => rmSync(driver), () => writeFileSync(driver, 'not a library')]) {
      spoil();
      await start(['serve'], /SQLite's driver is missing.*Install again/);
    }
  } finally {
    cpSync(join(ROOT, SQLITE), driver);
  }
});

test('the demo shows all three faces', async ({ page }) => {
  const printed = await start(['demo'], /Ctrl\+C/);
  await page.goto(printed(/App +(\S+)/));
  await page.getByLabel('Username').fill(printed(/Sign in +(\S+)/));
  await page.getByLabel('Password', { exact: true }).fill(printed(/Sign in +\S+ \/ (\S+)/));
  await page.keyboard.press('Enter');
  await expect(page.locator(VALUE).first()).toBeVisible();

  for (const link of [/Kiosk +(\S+)/, /Partner's page +(\S+)/]) {
    await page.goto(printed(link));
    await expect(page.locator(VALUE).first()).toBeVisible();
  }
});

test('a Vite project imports the widgets with their types, and shows a real server', async ({
  page,
}) => {
  const printed = await start(['serve', '--host', '127.0.0.1'], /the password \S+\n/);
  const api = createApi(printed(/running at (\S+)/), printed(/the password (\S+)/));
  const farm = await api.addFarm();
  await (await farm.addDevice({ device_id: 'house' })).send();
  const { token } = await farm.addToken({ kind: 'embed' });

  writeFileSync(
    join(project, 'index.html'),
    `<link rel="icon" href="data:,"><script type="module" src="./main.ts"></script>
    <farm-device-card device-id="house"></farm-device-card><farm-chart></farm-chart>`,
  );
  writeFileSync(
    join(project, 'main.ts'),
    `import 'farm-climate/widgets';
    const provider = document.createElement('farm-provider');
    provider.server = '${api.url}';
    provider.token = '${token}';
    document.body.append(provider);`,
  );
  run(join(ROOT, 'node_modules/.bin/tsc'), ['--noEmit', '--strict', 'main.ts']);
  await build({ root: project, logLevel: 'error' });
  const site = await preview({ root: project, preview: { host: '127.0.0.1', port: 0 } });
  stops.push(() => site.close());

  await page.goto(site.resolvedUrls.local[0]);
  await expect(page.locator(VALUE)).toBeVisible();
  await expect(page.locator('canvas').first()).toBeVisible();
});
