import { toPlainDigits } from '../domain/text/typed-number';
import { namesSource } from './columns/column-words';
import { MAX_DISTINCT_VALUES } from './columns/series';
import type { Row } from './files/log-file';
import { LogError, type LogProblem, type Question } from './files/problems';
import { createRowReader, type LogReading, passes, probesOf, type RowRules } from './read-log';
import { createTimeReader } from './time-reader';

/** How a run of times moves. One device's move one way, whether newest or oldest come first. */
interface Run {
  last: number;
  from: number;
  to: number;
  steps: [back: number, still: number, on: number];
}

function advance(runs: Map<string, Run>, key: string, at: number): void {
  const run = runs.get(key);
  if (!run) return void runs.set(key, { last: at, from: at, to: at, steps: [0, 0, 0] });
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
function surveySources(names: string[], indexes: number[]) {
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
      if (values.size >= MAX_DISTINCT_VALUES) continue;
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
        values.size < MAX_DISTINCT_VALUES &&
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

/** What reading the whole file gives, found without sending any of it. */
export interface LogSummary {
  readings: number;
  from: number;
  to: number;
  first: LogReading[];
  lastLine: number;
  /** Rows of other devices, or of quantities that are not imported. */
  foreignRows: number;
  /** Whether the zone that a person gave was needed. */
  hasLocalTimes: boolean;
}

const PREVIEWED_READINGS = 5;
/** As °C no bird lives in this, and as °F it is any house. */
const FAHRENHEIT_LIKE = { min: 50, max: 120 };
const POWER_ON_VALUE = 85;

function seemsFahrenheit(value: number): boolean {
  return value > FAHRENHEIT_LIKE.min && value < FAHRENHEIT_LIKE.max && value !== POWER_ON_VALUE;
}

/** Reads every row as an import would, to find what only the whole file can show. */
export async function checkRows(
  rules: RowRules,
  idleColumns: number[],
  onProblem: (problem: LogProblem) => void,
): Promise<{ summary: LogSummary; questions: Question[] }> {
  const { layout, series, filters, time } = rules;
  const summary: LogSummary = {
    readings: 0,
    from: Number.POSITIVE_INFINITY,
    to: 0,
    first: [],
    lastLine: 0,
    foreignRows: 0,
    hasLocalTimes: false,
  };
  const sources = surveySources(layout.names, idleColumns);
  const filterValues = filters.map((filter) => ({
    filter,
    values: new Set<string>(),
    isMet: false,
  }));
  let zoneQuestion: Question | undefined;
  /** By probe. */
  const fahrenheitLeads = new Map<string, number>();

  const onLocalTime = (line: number, text: () => string): void => {
    summary.hasLocalTimes = true;
    if (time?.zone === undefined) zoneQuestion ??= { code: 'time_zone', line, text: text() };
  };
  const readRow = createRowReader(rules, createTimeReader(time, onLocalTime), {
    onProblem,
    onForeign: () => {
      summary.foreignRows += 1;
    },
    onReading(reading, row, name) {
      const { at } = reading;
      summary.readings += 1;
      summary.lastLine = reading.line;
      summary.from = Math.min(summary.from, at);
      summary.to = Math.max(summary.to, at);
      if (summary.first.length < PREVIEWED_READINGS) summary.first.push(reading);
      for (const [probe, { temperature }] of probesOf(reading)) {
        if (!temperature) continue;
        const lead = fahrenheitLeads.get(probe) ?? 0;
        fahrenheitLeads.set(probe, lead + (seemsFahrenheit(temperature) ? 1 : -1));
      }
      sources.see(at, row, name);
    },
  });

  for await (const rows of layout.sheet.rows()) {
    for (const row of rows) {
      readRow(row);
      for (const seen of filterValues) {
        if (seen.isMet || row.line <= layout.headerEnd) continue;
        seen.isMet = passes(row, seen.filter);
        if (seen.values.size < MAX_DISTINCT_VALUES)
          seen.values.add(row.cells[seen.filter.index] ?? '');
      }
    }
  }

  const unmet = filterValues.find(({ isMet }) => !isMet);
  if (unmet) {
    const asked = `${layout.names[unmet.filter.index]}=${unmet.filter.value}`;
    throw new LogError('no_matching_row', asked, [...unmet.values]);
  }
  const questions = [sources.conclude(), zoneQuestion].filter((question) => question !== undefined);
  const unclear = series.find(
    ({ metric, unit, index, probe }) =>
      metric === 'temperature' &&
      !unit &&
      [...fahrenheitLeads].some(([key, lead]) => lead > 0 && key === (probe ?? key)) &&
      !layout.sample.some(({ cells }) => /\d ?°? ?[cf℃℉]$/i.test(cells[index] ?? '')),
  );
  if (unclear) questions.push({ code: 'temperature_unit', column: unclear.name });
  return { summary, questions };
}
