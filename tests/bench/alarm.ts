/* How soon an alarm is on the wall, with 10,000 devices and 2,000 displays. */
import { runFleet, showKiosk } from './support/alarm-delays';
import { download } from './support/download';
import type { Figure, Run } from './support/figures';
import { inBackground, keepWaiting } from './support/fleet';
import type { Ours } from './support/ours';

function searchAndExport(ours: Ours) {
  const repeat = async (signal: AbortSignal, work: () => Promise<unknown>) => {
    while (!signal.aborted) await work();
  };
  return inBackground((signal) =>
    Promise.all([
      repeat(signal, () => ours.owner.get('/readings?limit=10&search=24.5')),
      repeat(signal, () => download(ours, '', signal)),
    ]),
  );
}

export async function measure(run: Run): Promise<Figure[]> {
  const fleet = await runFleet(run, 10_000);
  const { ours, page, crowd, measureDelay, figureOf } = fleet;
  const cost = await fleet.measureCost(250);
  const quietMs = await measureDelay();
  const quiet = figureOf(
    `Reading to alarm painted, 95th percentile, with ${fleet.load}`,
    quietMs,
    100,
  );
  if (run.args.includes('--quiet')) return [quiet, cost];

  const stopTable = searchAndExport(ours);
  const busyMs = await measureDelay().finally(stopTable);
  await fleet.stopWaiting();

  run.defer(keepWaiting(ours.url, crowd.slice(1)));
  await showKiosk(page, ours.url, crowd[0]);
  return [
    quiet,
    {
      work: 'The same while a table searches and exports 8.64 million rows (÷ quiet)',
      measured: `${busyMs} ms`,
      ratio: busyMs / quietMs,
      atMost: Math.max(2, (quietMs + 250) / quietMs),
    },
    figureOf("The same with all displays on the alarm's own farm", await measureDelay(20), 30),
    cost,
  ];
}
