import { cpus, totalmem } from 'node:os';
import { type Figure, holds, type Run, TABLE_HEAD, tableRow } from './figures';

type Benchmark = { measure(run: Run): Promise<Figure[]> };

const BENCHMARKS = new Map(
  Object.entries(import.meta.glob<Benchmark>('../*.ts', { eager: true })).map(
    ([path, benchmark]) => [path.slice('../'.length, -'.ts'.length), benchmark],
  ),
);

function readArguments(given: string[]) {
  const args = given.flatMap((arg) => arg.split(/(?<=^--scale)=/));
  const scaleAt = args.indexOf('--scale');
  const scale = scaleAt < 0 ? 1 : Number(args.splice(scaleAt, 2)[1]);
  const optionsAt = args.findIndex((arg) => arg.startsWith('-'));
  const names = args.splice(0, optionsAt < 0 ? args.length : optionsAt);
  return { names: names.length > 0 ? names : [...BENCHMARKS.keys()], scale, args };
}

async function runOne(benchmark: Benchmark, scale: number, args: string[]) {
  const cleanUps: (() => unknown)[] = [];
  const cleanUp = async () => {
    // One that fails must not leave the others' servers running.
    while (cleanUps.length > 0) {
      await Promise.resolve().then(cleanUps.pop()).catch(console.error);
    }
  };
  const interrupt = () => cleanUp().finally(() => process.exit(1));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    return await benchmark.measure({ scale, args, defer: (each) => void cleanUps.push(each) });
  } finally {
    await cleanUp();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

/** Prints the figures as one Markdown table, and gives what went wrong. */
export async function runBenchmarks(given: string[]): Promise<string[]> {
  const { names, scale, args } = readArguments(given);
  if (!names.every((name) => BENCHMARKS.has(name))) {
    return [`Choose among: ${[...BENCHMARKS.keys()].join(', ')}.`];
  }
  if (!(scale > 0 && scale <= 1)) return ['--scale must be above 0 and at most 1.'];

  const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`${machine}, Node ${process.versions.node}, scale ${scale}\n\n${TABLE_HEAD}`);
  const problems: string[] = [];
  for (const name of names) {
    try {
      const figures = await runOne(BENCHMARKS.get(name) as Benchmark, scale, args);
      for (const figure of figures) console.log(tableRow(figure));
      if (!figures.every(holds)) problems.push(`${name} missed a target.`);
    } catch (error) {
      problems.push(`${name} failed: ${error instanceof Error ? error.stack : error}`);
    }
  }
  return problems;
}
