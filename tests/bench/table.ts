/* The table's dearer pages, and the memory and time of its export. */
import { setTimeout as sleep } from 'node:timers/promises';
import { METRICS } from '../../src/domain/metrics/metrics';
import { DAY_MS } from '../../src/domain/time/durations';
import { openConnection } from './support/connection';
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
  const { readings, from, to } = await historyOf(run);
  const ours = await oursWith(run, await historyOf(run));
  const pages = {
    'The first page': '',
    'The last page': `page=${readings / 10}`,
    'A page in the middle': `page=${readings / 20}`,
    'Search for an id': 'search=house-1',
    'Search for a value': 'search=24.5',
    'Critical rows': 'status=critical',
    'Sorted by CO2': 'sortBy=co2',
  };
  const connection = openConnection(ours.url);
  run.defer(connection.close);
  const times = await interleave(Object.values(pages), 7, (query) =>
    timed(() =>
      connection.call({ path: `/api/readings?limit=10&${query}`, token: ours.owner.token }),
    ),
  );
  const pageFigures = Object.keys(pages).map((name, index) => ({
    work: `${name}, among ${rounded(readings)} rows (÷ the first page)`,
    measured: `${rounded(times[index])} ms`,
    ratio: times[index] / times[0],
    atMost: index > 3 ? 50 : undefined,
  }));

  const month = ours.chart({ house: 0, metrics: METRICS, from, to });
  const [alone, beside] = await interleave([0, 2], 7, async (searches) => {
    const search = () => ours.owner.get(`/readings?limit=10&${pages['Search for a value']}`);
    const searching = Promise.all(Array.from({ length: searches }, search));
    await sleep(30);
    return timed(() => connection.call(month)).finally(() => searching);
  });
  const chartFigure = {
    work: "One device's month beside two such searches (÷ alone)",
    measured: `${rounded(beside)} ms; ${rounded(alone)} ms`,
    ratio: beside / alone,
  };
  if (run.args.includes('--pages')) return [...pageFigures, chartFigure];

  const threeDays = `startDate=${new Date(to - 3 * DAY_MS).toISOString()}`;
  const tenth = await measureExport(ours, threeDays, readings / 10);
  const all = await measureExport(ours, '', readings);
  const sorted = await measureExport(ours, 'sortBy=co2', readings);
  const rows = `${rounded(readings)} rows`;
  return [
    ...pageFigures,
    chartFigure,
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
  ];
}
