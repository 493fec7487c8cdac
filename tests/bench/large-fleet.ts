/* How soon an alarm is on the wall, with 50,000 devices and 2,000 displays. */
import { runFleet } from './support/alarm-delays';
import type { Figure, Run } from './support/figures';

export async function measure(run: Run): Promise<Figure[]> {
  const { load, measureCost, measureDelay, figureOf } = await runFleet(run, 50_000);
  const cost = await measureCost();
  return [
    figureOf(`Reading to alarm painted, 95th percentile, with ${load}`, await measureDelay(), 30),
    cost,
  ];
}
