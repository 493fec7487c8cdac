import { MOST_DISTINCT_VALUES } from './long-form';
import { LogError, type LogProblem, type Question } from './problems';
import { createRowReader, type LogReading, passes, type RowRules } from './read-rows';
import { surveySources } from './sources';
import { createTimeReader, type TimeRules } from './times/time-reader';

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
  time: TimeRules | undefined,
  idleColumns: number[],
  onProblem: (problem: LogProblem) => void,
): Promise<{ summary: LogSummary; questions: Question[] }> {
  const { layout, series, filters } = rules;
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
  let fahrenheitLead = 0;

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
      const { at, values } = reading;
      summary.readings += 1;
      summary.lastLine = reading.line;
      summary.from = Math.min(summary.from, at);
      summary.to = Math.max(summary.to, at);
      if (summary.first.length < PREVIEWED_READINGS) summary.first.push(reading);
      if (values.temperature) fahrenheitLead += seemsFahrenheit(values.temperature) ? 1 : -1;
      sources.see(at, row, name);
    },
  });

  for await (const rows of layout.sheet.rows()) {
    for (const row of rows) {
      readRow(row);
      for (const seen of filterValues) {
        if (seen.isMet || row.line <= layout.headerEnd) continue;
        seen.isMet = passes(row, seen.filter);
        if (seen.values.size < MOST_DISTINCT_VALUES)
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
  const temperature = series.find(({ metric }) => metric === 'temperature');
  const cellsSayUnit = layout.sample.some(({ cells }) =>
    /\d ?°? ?[cf℃℉]$/i.test(cells[temperature?.index ?? -1] ?? ''),
  );
  if (temperature && !temperature.unit && !cellsSayUnit && fahrenheitLead > 0) {
    questions.push({ code: 'temperature_unit', column: temperature.name });
  }
  return { summary, questions };
}
