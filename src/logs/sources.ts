import { toPlainDigits } from '../domain/text/typed-number';
import { namesSource } from './column-words';
import type { Row } from './log-file';
import { MOST_DISTINCT_VALUES } from './long-form';
import type { Question } from './problems';

export interface SourceSurvey {
  see(at: number, row: Row, series: string): void;
  conclude(): Question | undefined;
}

/** How a run of times moves. One device's move one way, whether newest or oldest come first. */
interface Run {
  last: number;
  from: number;
  to: number;
  steps: [back: number, still: number, on: number];
}

function advance(runs: Map<string, Run>, key: string, at: number): void {
  const run = runs.get(key);
  if (!run) {
    runs.set(key, { last: at, from: at, to: at, steps: [0, 0, 0] });
    return;
  }
  run.steps[at < run.last ? 0 : at > run.last ? 2 : 1] += 1;
  run.last = at;
  run.from = Math.min(run.from, at);
  run.to = Math.max(run.to, at);
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

function missteps(runs: Run[]): number {
  return sum(runs.map(({ steps: [back, still, on] }) => still + Math.min(back, on)));
}

function overlap(runs: Run[]): boolean {
  const sorted = [...runs].sort((a, b) => a.from - b.from);
  return sorted.some(({ to }, place) => to > (sorted[place + 1]?.from ?? to));
}

/**
 * Finds a column that tells several devices apart, whose readings must not be mixed. Its name may
 * say so. Or the times do: they repeat or turn back in the file, but not within one of its values.
 */
export function surveySources(names: string[], indexes: number[]): SourceSurvey {
  const whole = new Map<string, Run>();
  const columns = indexes.map((index) => ({
    index,
    isNamed: namesSource(names[index] ?? ''),
    values: new Set<string>(),
    bySeries: new Map<string, Map<string, Run>>(),
  }));

  function see(at: number, { cells }: Row, series: string): void {
    advance(whole, series, at);
    for (const { index, values, bySeries } of columns) {
      if (values.size >= MOST_DISTINCT_VALUES) continue;
      const cell = cells[index];
      if (!cell) continue;
      // `1282` and `١٢٨٢` are one house.
      const value = toPlainDigits(cell);
      values.add(value);
      const runs = bySeries.get(series) ?? new Map<string, Run>();
      bySeries.set(series, runs);
      advance(runs, value, at);
    }
  }

  function conclude(): Question | undefined {
    const mixed = missteps([...whole.values()]);
    const stepCount = (runs: Run[]): number => sum(runs.flatMap(({ steps }) => steps));
    const varied = columns.filter(({ bySeries }) =>
      [...bySeries.values()].some(({ size }) => size > 1),
    );
    const sortsTimes = ({ values, bySeries }: (typeof columns)[number]): boolean => {
      const runs = [...bySeries.values()].flatMap((byValue) => [...byValue.values()]);
      // A measured value seldom comes twice, and so would sort any times.
      const isLabel =
        values.size < MOST_DISTINCT_VALUES &&
        runs.every((run) => stepCount([run]) > 0) &&
        stepCount(runs) + runs.length >= stepCount([...whole.values()]);
      return isLabel && overlap(runs) && missteps(runs) < mixed / 4;
    };
    const column = varied.find(({ isNamed }) => isNamed) ?? varied.find(sortsTimes);
    return (
      column && { code: 'source', column: names[column.index] ?? '', options: [...column.values] }
    );
  }

  return { see, conclude };
}
