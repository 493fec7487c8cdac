/* How soon an alarm is on the wall, with 50,000 devices and 2,000 displays. `--devices N` tries another number. */
import { runFleet } from './support/alarm-delays';
import type { Figure, Run } from './support/figures';

export async function measure(run: Run): Promise<Figure[]> {
  const given = run.args.indexOf('--devices');
  const devices = given < 0 ? 50_000 : Number(run.args[given + 1]);
  const { load, measureCost, measureDelay, figureOf } = await runFleet(run, devices);
  const cost = await measureCost();
  return [
    figureOf(`Reading to alarm painted, 95th percentile, with ${load}`, await measureDelay(), 30),
    cost,
  ];
}
