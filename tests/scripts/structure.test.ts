import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { structureProblems } from '../../scripts/structure.mjs';

function problemsOf(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'farm-structure-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  return structureProblems(root);
}

test('imports that run one way pass', () => {
  expect(
    problemsOf({
      'src/app/main.ts': "import { page } from './pages/page';",
      'src/app/pages/page.ts': "import type { Kit } from '../kit/kit'; export const page = 1;",
      'src/app/kit/kit.ts': 'export type Kit = 1;',
    }),
  ).toEqual([]);
});

test('a cycle between files is refused, though it is of types', () => {
  expect(
    problemsOf({
      'src/ui/a.ts': "import type { B } from './b'; export type A = B[];",
      'src/ui/b.ts': "import type { A } from './a'; export type B = { a: A };",
    }),
  ).toEqual([
    'A cycle between files:\n  src/ui/a.ts imports src/ui/b.ts\n  src/ui/b.ts imports src/ui/a.ts',
  ]);
});

test.each([
  ['two folders', 'src/app/b/up.ts', "import '../a/low';"],
  [
    'a folder and what lies deep in another, lazily',
    'src/app/b/deep/up.ts',
    "import('../../a/low');",
  ],
  ['a folder and its subfolder', 'src/app/a/sub/up.ts', "import '../low';"],
])('a cycle between %s is refused, though no file is in one', (_, file, text) => {
  const problems = problemsOf({
    'src/app/a/top.ts': "import '../b/low'; import './sub/low';",
    'src/app/a/low.ts': '',
    'src/app/a/sub/low.ts': '',
    'src/app/b/low.ts': '',
    [file]: text,
  });
  expect(problems).toEqual([expect.stringMatching(/^A cycle between folders/)]);
  expect(problems[0]).toContain(`${file} imports src/app/a/low.ts`);
});

test('an import from a higher tier is refused, and so is a file in none', () => {
  expect(
    problemsOf({
      'src/server/loose.ts': "import './things/devices';",
      'src/server/people/users.ts': "import '../things/devices';",
      'src/server/things/devices.ts': '',
    }),
  ).toEqual([
    expect.stringMatching(/^src\/server\/loose.ts is in no tier/),
    'src/server/people/users.ts imports src/server/things/devices.ts, from a higher tier',
  ]);
});

test('an export that nothing imports is named', () => {
  expect(
    problemsOf({
      'src/ui/a.ts': 'export const used = 1, lazy = 2; export type Unused = 3;',
      'src/ui/b.ts': "import { used } from './a'; (await import('./a')).lazy;",
    }),
  ).toEqual(['src/ui/a.ts exports Unused, which nothing imports']);
});
