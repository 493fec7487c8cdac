import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build, type Plugin } from 'vite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { noZod } from '../../build/no-zod';
import { oldBrowserCheck } from '../../build/old-browser/old-browser-check';
import { type Budget, sizeBudgets } from '../../build/size-budgets';

async function buildWith(plugin: Plugin, files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'farm-build-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  const catalogs: Plugin = {
    name: 'catalogs',
    transform: (code, id) => (id.endsWith('.po') ? { code, moduleType: 'js' } : null),
  };
  await build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [plugin, catalogs],
    build: { rolldownOptions: { input: join(root, 'main.ts') } },
  });
}

describe('zod', () => {
  const schema = {
    'node_modules/zod/index.js': 'export const z = () => console.log("zod");',
    'src/domain/api/farm.ts': 'import { z } from "zod"; export const farm = z(); export type F = 1',
  };

  test('a value taken from a schema fails the build, which names the importer', async () => {
    const main = 'import { farm } from "./src/domain/api/farm"; console.log(farm);';
    await expect(buildWith(noZod(), { ...schema, 'main.ts': main })).rejects.toThrow(
      /contains zod.*main\.ts/,
    );
  });

  test('a type taken from a schema passes', async () => {
    const main = 'import type { F } from "./src/domain/api/farm"; console.log(1 as F);';
    await expect(buildWith(noZod(), { ...schema, 'main.ts': main })).resolves.toBeUndefined();
  });
});

describe('Chromium 85', () => {
  test.each([
    [
      'our script',
      { 'main.ts': 'console.log([1].at(-1))' },
      /main\.ts: \.at\(\) needs Chromium 92/,
    ],
    [
      'a lazily loaded package',
      {
        'main.ts': 'import("modern").then(console.log)',
        'node_modules/modern/index.js': 'export const copy = structuredClone({});',
      },
      /modern.index\.js: structuredClone needs Chromium 98/,
    ],
    [
      'a linked style sheet',
      { 'main.ts': 'import("./a.css")', 'a.css': 'a {\n aspect-ratio: 1 }' },
      /a\.css:2: aspect-ratio needs Chromium 88/,
    ],
    [
      'a style sheet carried in a script',
      { 'main.ts': 'import a from "./a.css?inline"; console.log(a)', 'a.css': 'a:has(b){top:0}' },
      /a\.css:1: :has needs Chromium 105/,
    ],
  ])('something newer in %s fails the build', async (_where, files, message) => {
    await expect(buildWith(oldBrowserCheck(), files)).rejects.toThrow(message);
  });
});

describe('size budgets', () => {
  /** Text that gzips to about `kb` thousand bytes, because it is that many random ones. */
  const noise = (seed: string, kb: number) =>
    createHash('shake256', { outputLength: kb * 1000 })
      .update(seed)
      .digest('base64');
  const script = (seed: string, kb: number) => `console.log("${noise(seed, kb)}");`;

  const files = {
    'main.ts': `import "./a.css"; ${script('main', 10)}
      window.later = [() => import("./card"), () => import("./chart")];
      window.words = [() => import("./ui.en.po"), () => import("./ui.ar.po")];`,
    'a.css': `a::after { content: "${noise('style', 10)}" }`,
    'card.ts': `import "./tile"; ${script('card', 10)}`,
    'chart.ts': `import "./tile"; ${script('chart', 50)}`,
    'tile.ts': script('tile', 10),
    'ui.en.po': script('en', 5),
    'ui.ar.po': script('ar', 10),
  };
  const page = (limitKb: number): Budget => ({ name: 'Page', limitKb, modules: [/card\.ts$/] });
  const chart: Budget = { name: 'Chart', limitKb: 53, modules: [/chart\.ts$/], after: page(55) };

  test('a load is its entry, styles, needed chunks and heaviest language', async () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    await buildWith(sizeBudgets([page(55), chart]), files);

    expect(log.mock.calls.flat()).toEqual([
      expect.stringMatching(/^Page: 5[0-3]\.\d kB gzipped, of 55 kB$/),
      expect.stringMatching(/^Chart: 5[0-2]\.\d kB gzipped, of 53 kB$/),
    ]);
  });

  test('a load over its budget fails the build', async () => {
    await expect(buildWith(sizeBudgets([page(49)]), files)).rejects.toThrow(/Over budget\. Page/);
  });

  test('a budget whose module has been renamed fails the build', async () => {
    const budget = { ...page(55), modules: [/gone\.ts$/] };
    await expect(buildWith(sizeBudgets([budget]), files)).rejects.toThrow(/no module matches/);
  });
});
