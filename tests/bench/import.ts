/* A dry run of a long log, in a heap that could not hold its rows. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { workbook } from '../logs/read';
import { runCommand } from '../support/built-server';
import { temporaryFolder } from './support/data-sets';
import { type Figure, type Run, rounded, scaled, timed } from './support/figures';

const HEAP_MB = 48;
const START = Date.UTC(2024, 0, 1);
const SERIAL_OF_START = 45_292;

const valuesOf = (step: number) => [20 + (step % 97) / 10, 50 + (step % 23), 800 + (step % 701)];
const HEADER = ['Time', 'Temp', 'RH', 'CO2'];

const FORMS = {
  csv(count: number) {
    const lines = Array.from({ length: count }, (_, step) => {
      const iso = new Date(START + step * 30_000).toISOString();
      return [iso.replace(/(\d+)-(\d+)-(\d+)T(.{8}).*/, '$3/$2/$1 $4'), ...valuesOf(step)].join();
    });
    return `${HEADER}\n${lines.join('\n')}`;
  },
  xlsx(count: number) {
    const rowOf = (step: number) => [
      [SERIAL_OF_START + step / 2880, 'dateTime'],
      ...valuesOf(step),
    ];
    return workbook({ Data: [HEADER, ...Array.from({ length: count }, (_, step) => rowOf(step))] });
  },
};

async function dryRun(path: string, rows: number) {
  const args = ['import', path, '--dry-run', '--timezone', 'Asia/Riyadh', '--date-order', 'dmy'];
  const command = runCommand(args, { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` });
  const ms = await timed(() => command.exited);
  const printed = command.output().match(/^20\d\d-.*,/gm)?.length;
  if (printed !== rows) throw new Error(`${path} gave ${printed} rows, not ${rows}.`);
  return ms / 1000;
}

export async function measure(run: Run) {
  const folder = await temporaryFolder(run);
  const few = scaled(100_000, run);
  const figures: Figure[] = [];
  for (const [form, write] of Object.entries(FORMS)) {
    const seconds: number[] = [];
    for (const rows of [10 * few, few]) {
      const path = join(folder, `${rows}.${form}`);
      await writeFile(path, write(rows));
      seconds.push(await dryRun(path, rows));
    }
    figures.push({
      work: `Reading ${rounded(10 * few)} rows of ${form} in a ${HEAP_MB} MB heap (÷ a tenth of them)`,
      measured: seconds.map((each) => `${rounded(each)} s`).join('; '),
      ratio: seconds[0] / seconds[1],
    });
  }
  return figures;
}
