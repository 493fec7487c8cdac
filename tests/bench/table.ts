/* The table's dearer pages, and the memory and time of its export. */
import { DAY_MS } from '../../src/domain/time/durations';
import { historyOf, oursWith } from './support/data-sets';
import { download } from './support/download';
import { type Figure, interleave, type Run, rounded, timed } from './support/figures';
import type { Ours } from './support/ours';
import { residentMb } from './support/store';

const SAMPLE_EVERY_MS = 200;

/** On a server just started, so that one export's memory is not counted to the next. */
async function measureExport(ours: Ours, query: string, rows: number) {
  await ours.server.restart();
  let peakMb = 0;
  const note = () => {
    peakMb = Math.max(peakMb, residentMb(ours.pid));
  };
  const sampler = setInterval(note, SAMPLE_EVERY_MS);
  const ms = await timed(async () => {
    const got = await download(ours, query);
    if (got !== rows) throw new Error(`The export has ${got} rows, not ${rows}.`);
  }).finally(() => clearInterval(sampler));
  note();
  return { peakMb, seconds: ms / 1000 };
}

export async function measure(run: Run): Promise<Figure[]> {
  const { readings, to } = await historyOf(run);
  const ours = await oursWith(run, await historyOf(run));
  const pages = {
    'last page': `page=${readings / 10}`,
    'search for an id': 'search=house-1',
    'critical rows': 'status=critical',
    'sorted by CO2': 'sortBy=co2',
    'search for a value': 'search=24.5',
  };
  const times = await interleave(Object.values(pages), 1, (query) =>
    timed(() => ours.owner.get(`/readings?limit=10&${query}`)),
  );

  const threeDays = `startDate=${new Date(to - 3 * DAY_MS).toISOString()}`;
  const tenth = await measureExport(ours, threeDays, readings / 10);
  const all = await measureExport(ours, '', readings);
  const sorted = await measureExport(ours, 'sortBy=co2', readings);
  const rows = `${rounded(readings)} rows`;
  return [
    {
      work: `Peak memory exporting ${rows} (÷ a tenth of them)`,
      measured: `${rounded(all.peakMb)} MB; ${rounded(tenth.peakMb)} MB`,
      ratio: all.peakMb / tenth.peakMb,
      atMost: 1.2,
    },
    {
      work: 'That export sorted by CO2 (÷ by time)',
      measured: `${rounded(sorted.seconds)} s in ${rounded(sorted.peakMb)} MB; ${rounded(all.seconds)} s`,
      ratio: sorted.seconds / all.seconds,
    },
    {
      work: `A page of the table among ${rows}, ms`,
      measured: Object.keys(pages)
        .map((name, index) => `${name} ${rounded(times[index])}`)
        .join('; '),
    },
  ];
}
