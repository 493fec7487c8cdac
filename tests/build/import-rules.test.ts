import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT, toolScript } from '../../scripts/processes.mjs';

const MAY_IMPORT: Record<string, string[]> = {
  domain: [],
  i18n: ['domain'],
  store: ['domain'],
  logs: ['domain'],
  ui: ['domain', 'i18n', 'store'],
  widgets: ['domain', 'i18n', 'store', 'ui'],
  app: ['domain', 'i18n', 'logs', 'store', 'ui', 'widgets'],
  kiosk: ['domain', 'i18n', 'store', 'ui', 'widgets'],
  server: ['domain', 'i18n', 'logs'],
};
const FOLDERS = Object.keys(MAY_IMPORT);

const IMPORTS: [folder: string, specifier: string, allowed: boolean][] = [
  ...FOLDERS.flatMap((from) =>
    FOLDERS.filter((to) => to !== from).flatMap((to): typeof IMPORTS => [
      [from, `../${to}/thing`, MAY_IMPORT[from].includes(to)],
      [`${from}/deep`, `../../${to}/deep/thing`, MAY_IMPORT[from].includes(to)],
    ]),
  ),
  ['domain', 'zod', true],
  ['domain', './thing', true],
  ['domain', 'kysely', false],
  ['domain', 'node:fs', false],
  ['store', 'react', false],
  ['logs', 'node:fs', false],
  ['ui', 'zod', false],
  ['kiosk', 'node:fs/promises', false],
  ['widgets', 'wouter', false],
  ['app', 'wouter', true],
  ['app', '../widgets/elements/main', false],
  ['kiosk', '../widgets/elements/main', false],
  ['widgets/chart', '../elements/main', false],
  ['widgets/elements', '../chart/chart', true],
  ['widgets/elements', '../../app/thing', false],
  ['app', '@/server/thing', false],
  ['app', 'src/ui/thing', false],
  ['server', '../../tests/support/api', false],
];

const OTHER_FILES = {
  'src/domain/hen.ts': "import { egg } from './egg';\nexport const hen = [egg];",
  'src/domain/egg.ts': "import { hen } from './hen';\nexport const egg = [hen];",
  'src/domain/loose.ts': 'export const loose: any = 1;',
  'src/domain/unannotated.ts': 'export function one() { return 1; }',
  'src/kiosk/lazy.ts': "export const lazy = import('../app/thing');",
  'src/ui/typed.ts': "import type { T } from '../server/thing';\nexport type U = T[];",
};

const fileOf = (index: number) => `src/${IMPORTS[index][0]}/case-${index}.ts`;

const project = mkdtempSync(join(tmpdir(), 'farm-lint-'));
let findings: { category: string; location: { path: string } }[];

const rulesBrokenBy = (file: string) =>
  findings
    .filter(({ location }) => location.path.replaceAll('\\', '/') === file)
    .map(({ category }) => category.split('/').pop());

beforeAll(() => {
  for (const file of ['biome.json', 'package.json', '.gitignore', 'build/annotated-exports.grit']) {
    cpSync(join(ROOT, file), join(project, file));
  }
  const cases = IMPORTS.map(([, specifier], index) => [
    fileOf(index),
    `import { thing } from '${specifier}';\nexport const things = [thing];`,
  ]);
  for (const [file, code] of [...cases, ...Object.entries(OTHER_FILES)]) {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), code);
  }
  const args = [toolScript('biome'), 'lint', '--reporter=json', '--max-diagnostics=none', 'src'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
  findings = JSON.parse(stdout).diagnostics;
});

afterAll(() => rmSync(project, { recursive: true, force: true }));

test('each folder may import what the architecture allows it, and nothing else', () => {
  const judged = IMPORTS.map(([folder, specifier], index) => [
    folder,
    specifier,
    !rulesBrokenBy(fileOf(index)).includes('noRestrictedImports'),
  ]);
  expect(judged).toEqual(IMPORTS);
});

test.each([
  ['a cycle', 'src/domain/hen.ts', 'noImportCycles'],
  ['`any`', 'src/domain/loose.ts', 'noExplicitAny'],
  ['an export with no return type', 'src/domain/unannotated.ts', 'plugin'],
  ['a forbidden lazy import', 'src/kiosk/lazy.ts', 'noRestrictedImports'],
  ['a forbidden import of a type', 'src/ui/typed.ts', 'noRestrictedImports'],
])('the linter refuses %s', (_what, file, rule) => {
  expect(rulesBrokenBy(file)).toContain(rule);
});
