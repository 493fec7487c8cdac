import type { JudgedReading } from '../../../domain/alarms/watch';
import {
  type JudgedValues,
  judgeReading,
  type Offsets,
  type RawValues,
  type Runs,
  runsAfter,
} from '../../../domain/metrics/faults';
import { METRICS } from '../../../domain/metrics/metrics';
import type { Addition } from '../history/rollups';

export interface TimedValues {
  at: number;
  raw: RawValues;
}

interface Judgement {
  /** One for each time, with the values that are kept: for a duplicate, those that came first. */
  readings: JudgedReading[];
  /** Those of them that are not yet stored as they are. */
  changed: JudgedReading[];
  additions: Addition[];
  runs: Runs | null;
}

/** The values that a kept reading lacks, or null if there are none. */
function newTo(kept: JudgedValues, sent: JudgedValues): JudgedValues | null {
  const metrics = METRICS.filter((metric) => sent[metric] && !kept[metric]);
  return metrics.length > 0
    ? Object.fromEntries(metrics.map((metric) => [metric, sent[metric]]))
    : null;
}

/** Takes them oldest first. The same time again fills in missing metrics and overwrites nothing. */
export function judgeReadings(
  sent: readonly TimedValues[],
  kept: ReadonlyMap<number, JudgedReading>,
  runsBefore: Runs | null,
  offsets?: Offsets,
): Judgement {
  const readings: JudgedReading[] = [];
  const changed: JudgedReading[] = [];
  const additions: Addition[] = [];
  let runs = runsBefore;
  for (const { at, raw } of sent) {
    const previous = readings.at(-1)?.at === at ? readings.pop() : undefined;
    const { values: before, receivedAt } = previous ?? kept.get(at) ?? {};
    const judged = judgeReading(at, raw, runs, offsets);
    const values = before ? { ...judged.values, ...before } : judged.values;
    const reading = { at, values, receivedAt };
    runs = before ? runsAfter(runs, at, values) : judged.runs;
    readings.push(reading);

    const added = before ? newTo(before, judged.values) : judged.values;
    if (!added) continue;
    if (changed.at(-1)?.at === at) changed.pop();
    changed.push(reading);
    additions.push({ at, added, isNewRow: before === undefined });
  }
  return { readings, changed, additions, runs };
}
