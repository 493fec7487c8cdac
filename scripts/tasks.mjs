import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildWhatIsStale } from './build.mjs';
import { installWhatIsMissing } from './install.mjs';
import { ROOT, runTool, stopWithParent, TaskError } from './processes.mjs';

/** Becomes `farm-climate ARGS` in this process, so that signals and the exit code are its own. */
async function becomeCommand(args) {
  await buildWhatIsStale();
  const command = join(ROOT, 'dist/server/main.js');
  process.argv = [process.argv[0], command, ...args];
  await import(pathToFileURL(command).href);
}

/** Arguments go to Playwright when they name a browser test, and else to Vitest. */
async function test(args, settings = {}) {
  await buildWhatIsStale();
  const namesBrowserTest = args.some((arg) => /\be2e\b|\.spec\b/.test(arg));
  const env = { ...process.env, ...settings };
  if (!namesBrowserTest) await runTool('vitest', ['run', ...args], { env });
  if (namesBrowserTest || args.length === 0) {
    await runTool('playwright', ['test', ...args], { env });
  }
}

function sweep(args) {
  const { FARM_TEST_FARM_DAYS = '2000' } = process.env;
  return test(args, { FARM_TEST_DEPTH: 'sweep', FARM_TEST_FARM_DAYS });
}

/** Needs no build, no browser and no PostgreSQL. */
async function quick(args) {
  await runTool('tsc', []);
  await runTool('vitest', ['run', ...args], { env: { ...process.env, FARM_TEST_DEPTH: 'quick' } });
}

async function checkTranslations() {
  const { translationProblems } = await import('./translations.mjs');
  const problems = await translationProblems(ROOT);
  if (problems.length > 0) throw new TaskError(problems.join('\n'));
  console.log('Every message is extracted and translated.');
}

async function checkStructure() {
  const { structureProblems } = await import('./structure.mjs');
  const problems = structureProblems(ROOT);
  if (problems.length > 0) throw new TaskError(problems.join('\n'));
  console.log('There is no import cycle, and no unused export.');
}

async function check() {
  await runTool('biome', ['ci', '--error-on-warnings']);
  await runTool('tsc', []);
  await checkStructure();
  await checkTranslations();
}

async function translations() {
  await runTool('lingui', ['extract', '--clean']);
  await checkTranslations();
}

async function dev(args) {
  await buildWhatIsStale();
  const { develop } = await import('./dev.mjs');
  await develop(args);
}

async function bench(args) {
  await buildWhatIsStale();
  const { runnerImport } = await import('vite');
  const { module } = await runnerImport(join(ROOT, 'tests/bench/support/runner.ts'));
  const problems = await module.runBenchmarks(args);
  if (problems.length > 0) throw new TaskError(problems.join('\n'));
}

const playwrightIn = (folder) => async (args) => {
  await buildWhatIsStale();
  await runTool('playwright', ['test', '--config', folder, ...args]);
};

const TASKS = {
  start: (args) => becomeCommand(['serve', ...args]),
  demo: (args) => becomeCommand(['demo', ...args]),
  build: (parts) => buildWhatIsStale(parts.length > 0 ? parts : undefined),
  test,
  quick,
  sweep,
  bench,
  package: playwrightIn('tests/package'),
  pictures: playwrightIn('tests/pictures'),
  check,
  translations,
  dev,
};

const WITHOUT_SERVER = ['build', 'check', 'translations'];

export async function runTask(name, args) {
  stopWithParent();
  try {
    if (!TASKS[name]) throw new TaskError(`Choose a task: ${Object.keys(TASKS).join(', ')}.`);
    await installWhatIsMissing({ needsSqlite: !WITHOUT_SERVER.includes(name) });
    await TASKS[name](args);
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    console.error(error.message);
    process.exit(error.exitCode);
  }
}
