/** How often each of a device's metrics is sent, learnt from live and late readings alike. */
import type { JudgedValues } from '../faults';
import { LONGEST_WINDOW_MS, usualInterval } from '../intervals';
import { METRICS, type Metric, valuesOf } from '../metrics';
import { isNewer } from './device-condition';
import type { WatchStep } from './watch-step';

const REMEMBERED_GAPS = 9;

export function learnPace({ state, now }: WatchStep, metric: Metric, at: number): void {
  const pace = state.paces[metric];
  if (!isNewer(at, pace?.at, now)) return;
  const gapsMs = pace && at > pace.at ? [...pace.gapsMs, at - pace.at].slice(-REMEMBERED_GAPS) : [];
  state.paces[metric] = { at, gapsMs, usualMs: usualInterval(gapsMs) };
}

/** Too old for any window, so it teaches the pace and nothing else. */
export function isBacklog(at: number, now: number): boolean {
  return now - at >= LONGEST_WINDOW_MS;
}

/** Of a backlog, keeps only the last few of each metric: the pace forgets the others. */
export function thinBacklog<Reading extends { at: number; values: JudgedValues }>(
  oldestFirst: readonly Reading[],
  now: number,
): Reading[] {
  const wanted = METRICS.map(() => REMEMBERED_GAPS + 1);
  const matters = ({ at, values }: Reading): boolean => {
    if (!isBacklog(at, now)) return true;
    let isWanted = false;
    valuesOf(values).forEach((judged, place) => {
      const left = wanted[place];
      if (!judged || !left) return;
      wanted[place] = left - 1;
      isWanted = true;
    });
    return isWanted;
  };
  return [...oldestFirst].reverse().filter(matters).reverse();
}
