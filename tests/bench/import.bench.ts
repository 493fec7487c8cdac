import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, bench, describe } from 'vitest';
import { workbook } from '../logs/read';

/** Less than a million readings would take, so a run that held them would fail. */
const HEAP_MB = 48;
const START = Date.UTC(2024, 0, 1);
const SERIAL_OF_START = 45_292;

const folder = mkdtempSync(join(tmpdir(), 'farm-import-'));
afterAll(() => rmSync(folder, { recursive: true }));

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

const once = { iterations: 1, time: 0, warmupIterations: 0, warmupTime: 0, throws: true };

for (const [form, write] of Object.entries(FORMS)) {
  describe(`a dry run of ${form}, in a heap of ${HEAP_MB} MB`, () => {
    for (const count of [100_000, 1_000_000]) {
      const path = join(folder, `${count}.${form}`);
      writeFileSync(path, write(count));
      const flags = ['--dry-run', '--timezone', 'Asia/Riyadh'];
      const args = [
        `--max-old-space-size=${HEAP_MB}`,
        'dist/server/main.js',
        'import',
        path,
        ...flags,
      ];
      bench(
        `${count} rows`,
        async () => {
          await promisify(execFile)(process.execPath, args, { maxBuffer: 1e9 });
        },
        once,
      );
    }
  });
}
