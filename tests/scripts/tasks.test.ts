import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inputsHash, keepPreviousAssets, PARTS } from '../../scripts/build.mjs';
import { missingPackages } from '../../scripts/install.mjs';
import { nodeVersionProblem } from '../../scripts/node-version.mjs';
import { ROOT } from '../../scripts/processes.mjs';
import { translationProblems } from '../../scripts/translations.mjs';
import { startTestServer } from '../support/test-server';

function newProject() {
  const root = mkdtempSync(join(tmpdir(), 'farm-scripts-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const write = (file: string, content: unknown) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(
      join(root, file),
      typeof content === 'string' ? content : JSON.stringify(content),
    );
  };
  return { root, write };
}

test('Node before 20.19 is told what it needs', () => {
  for (const old of ['18.20.4', '20.9.0', '20.18.3']) {
    expect(nodeVersionProblem(old)).toContain(`20.19 or later, and this is ${old}`);
  }
  for (const good of ['20.19.0', '22.12.0', '24.0.0']) expect(nodeVersionProblem(good)).toBeNull();
});

test('a package is missing when it is absent or of another version, unless it is optional', () => {
  const { root, write } = newProject();
  write('package-lock.json', {
    packages: {
      '': { version: '1.0.0' },
      'node_modules/good': { version: '1.0.0' },
      'node_modules/old': { version: '2.0.0' },
      'node_modules/good/node_modules/absent': { version: '1.0.0' },
      'node_modules/for-another-os': { version: '1.0.0', optional: true },
    },
  });
  write('node_modules/good/package.json', { version: '1.0.0' });
  write('node_modules/old/package.json', { version: '1.0.0' });

  expect(missingPackages(root)).toEqual([
    'node_modules/old',
    'node_modules/good/node_modules/absent',
  ]);
});

test.each([
  ['src/kiosk/slide.tsx', ['kiosk']],
  ['src/server/watching/ingest/route.ts', ['server']],
  ['src/ui/button.css', ['app', 'kiosk', 'widgets', 'gallery']],
  ['src/i18n/catalogs/shared.ar.po', ['server', 'app', 'kiosk', 'widgets', 'gallery']],
  ['package-lock.json', ['server', 'app', 'kiosk', 'widgets', 'gallery']],
  ['tests/a.test.ts', []],
])('an edit to %s makes stale only %j', (file, stale) => {
  const { root, write } = newProject();
  write(file, 'before');
  const before = PARTS.map((part) => inputsHash(root, part));
  write(file, 'after');

  expect(PARTS.filter((part, index) => inputsHash(root, part) !== before[index])).toEqual(stale);
});

test.each([
  ['app', '/assets'],
  ['widgets', '/widgets/assets'],
])('a page that is open across a build of the %s still gets its code', async (part, path) => {
  const { root, write } = newProject();
  function build(name: string, { fails = false } = {}) {
    keepPreviousAssets(root, part);
    rmSync(join(root, 'dist', part), { recursive: true, force: true });
    write(`dist/${part}/assets/${name}.js`, name);
    if (!fails) write(`dist/${part}/.inputs`, name);
  }
  build('oldest');
  build('open');
  build('broken', { fails: true });
  build('new');

  const server = await startTestServer({ facesDir: join(root, 'dist') });
  onTestFinished(() => server.close());
  const get = (name: string) => fetch(`${server.url}${path}/${name}.js`);
  for (const name of ['open', 'new']) expect(await (await get(name)).text()).toBe(name);
  for (const name of ['oldest', 'broken']) expect((await get(name)).status).toBe(404);
});

test('building a part that does not exist names those that do', () => {
  const args = ['scripts/run.mjs', 'build', 'tv'];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });

  expect(stderr).toBe('There is no part "tv". Choose: server, app, kiosk, widgets, gallery.\n');
  expect(status).toBe(1);
});

test.each([
  [{}, /^To install globally from a git URL, add --install-links\.\n$/],
  [{ npm_config_install_links: 'true' }, /^Installing packages/],
  [{ npm_config_global: 'false' }, /^Installing packages/],
  [{ _PACOTE_NO_PREPARE_: '' }, /^Installing packages/],
])('only a global install from git that npm would break is stopped: %j', (change, said) => {
  const { root, write } = newProject();
  cpSync(join(ROOT, 'scripts'), join(root, 'scripts'), { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(root, 'package.json'));
  write('package-lock.json', { packages: { 'node_modules/absent': { version: '1.0.0' } } });
  // With no npm on the path, nothing is really installed.
  const env = { PATH: root, _PACOTE_NO_PREPARE_: 'git+x', npm_config_global: 'true', ...change };
  const args = ['scripts/run.mjs', 'build'];

  expect(spawnSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' }).stderr).toMatch(
    said,
  );
});

describe('the translations check', () => {
  const HOUSES = '{n, plural, one {# house} other {# houses}}';
  const SIX_FORMS = '{n, plural, zero {٠} one {١} two {٢} few {#} many {#} other {#}}';

  function problemsWith(arabic: Record<string, string>) {
    const { root, write } = newProject();
    const catalog = (entries: string[][]) =>
      entries.map(([id, text]) => `msgid "${id}"\nmsgstr "${text}"\n`).join('\n');
    write('.linguirc', {
      sourceLocale: 'en',
      locales: ['en', 'ar'],
      catalogs: [{ path: '<rootDir>/{locale}', include: ['<rootDir>/src'] }],
    });
    write(
      'src/words.ts',
      `import { msg, plural } from '@lingui/core/macro';
       msg\`Hello \${name}\`;
       msg({ message: plural(n, { one: '# house', other: '# houses' }) });`,
    );
    write('en.po', catalog([HOUSES, 'Hello {name}'].map((text) => [text, text])));
    write('ar.po', catalog(Object.entries({ [HOUSES]: SIX_FORMS, ...arabic })));
    return translationProblems(root);
  }

  const hello = { 'Hello {name}': 'مرحبًا {name}' };

  test('passes complete catalogs', async () => {
    expect(await problemsWith(hello)).toEqual([]);
  });

  test.each([
    ['is not extracted', {}],
    ['is not translated', { 'Hello {name}': '' }],
    ['uses {nmae}', { 'Hello {name}': 'مرحبًا {nmae}' }],
    ['is no longer used', { ...hello, Goodbye: 'وداعًا' }],
    ['lacks the plural forms', { ...hello, [HOUSES]: '{n, plural, one {١} other {#}}' }],
  ])('finds a message that %s', async (fault, arabic) => {
    expect(await problemsWith(arabic)).toEqual([expect.stringContaining(fault)]);
  });
});
