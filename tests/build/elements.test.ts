import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { resolveConfig } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { reference } from '../../build/elements/reference';
import type { Json } from '../support/api';

const ROOT = resolve(import.meta.dirname, '../..');
const TSC = join(ROOT, 'node_modules/.bin/tsc');

/** Compiles one file in a partner's project, which holds the built package, and gives the errors. */
function typeErrors(name: string, source: string, packages: string[] = []) {
  const project = mkdtempSync(join(tmpdir(), 'farm-partner-'));
  onTestFinished(() => rmSync(project, { recursive: true }));
  for (const path of ['package.json', 'dist/widgets/farm-widgets.d.ts']) {
    cpSync(join(ROOT, path), join(project, 'node_modules/farm-climate', path));
  }
  for (const path of packages) {
    symlinkSync(join(ROOT, 'node_modules', path), join(project, 'node_modules', path));
  }
  writeFileSync(join(project, name), source);
  const compilerOptions = { strict: true, noEmit: true, jsx: 'react-jsx', types: [] };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: [name] }));
  const { stdout, stderr } = spawnSync(TSC, ['--pretty', 'false'], { cwd: project });
  return `${stdout}${stderr}`;
}

test('the reference in the docs is the one that the table of elements gives', async () => {
  await expect(reference()).toMatchFileSnapshot('../../docs/using/widget-reference.md');
});

test('the manifest lists every element, with its attributes, slots and variables', () => {
  const manifest = JSON.parse(
    readFileSync(join(ROOT, 'dist/widgets/custom-elements.json'), 'utf8'),
  );
  const elements: Json[] = manifest.modules[0].declarations;
  expect(elements.map(({ tagName }) => tagName.replace('farm-', '')).join(' ')).toBe(
    'provider value status sparkline overview house-card device-card alerts chart health-card data-table',
  );
  const card = elements.find(({ tagName }) => tagName === 'farm-device-card');
  expect(card.slots).toMatchObject([{ name: 'header' }, { name: 'actions' }]);
  expect(card.attributes[0]).toMatchObject({ name: 'device-id', fieldName: 'deviceId' });
  expect(card.cssProperties).toContainEqual({ name: '--farm-surface', default: '#ffffff' });
});

test('importing the widgets on a server does not throw', () => {
  const script = "await import('farm-climate/widgets'); console.log('imported')";
  const run = spawnSync(process.execPath, ['--input-type=module', '-e', script], { cwd: ROOT });
  expect(`${run.stdout}${run.stderr}`).toBe('imported\n');
});

test('the DOM types work in a project without React', () => {
  const source = `import 'farm-climate/widgets';
    document.createElement('farm-provider').token = async () => 'token';
    document.addEventListener('farm-device-select', (event) => event.detail.deviceId.length);
    // @ts-expect-error
    document.createElement('farm-chart').range = '2d';`;
  expect(typeErrors('page.ts', source)).toBe('');
});

test('the JSX types accept the React example, and refuse a sensor that does not exist', () => {
  const example = readFileSync(join(ROOT, 'examples/react/main.tsx'), 'utf8');
  const source = `${example}
    // @ts-expect-error
    <farm-chart device-id="house-1" sensor="noise" />;`;
  expect(typeErrors('page.tsx', source, ['@types'])).toBe('');
});

test('the React and Vue examples do not share the cache that Vite rewrites at each start', async () => {
  const configs = ['react', 'vue'].map((name) =>
    resolveConfig({ root: join(ROOT, 'examples', name) }, 'serve'),
  );
  const [react, vue] = await Promise.all(configs);
  expect(react.cacheDir).not.toBe(vue.cacheDir);
});
