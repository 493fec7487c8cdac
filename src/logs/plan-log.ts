import { checkRows, type LogSummary } from './check-rows';
import { findColumn, type LogChoices, SHEET } from './choices';
import { namesUnit } from './column-words';
import type { Layout } from './layout';
import type { LogFile, Row } from './log-file';
import { surveyLongForm } from './long-form';
import { openTable } from './open-table';
import type { LogProblem, Question } from './problems';
import { passes, type RowFilter, type RowRules } from './read-rows';
import { chooseSeries, type Series } from './series';
import { surveyDateOrder } from './times/date-order';
import { readStamp } from './times/stamps';
import { chosenTimeColumns, findTimeColumns, type TimeColumns } from './times/time-columns';
import { placesOf } from './times/time-parts';
import { runsNewestFirst, type TimeRules } from './times/time-reader';

/** How a file will be read. It may be imported only when no question is left. */
export interface LogPlan extends RowRules {
  time: TimeRules | undefined;
  questions: Question[];
  /** What a person may choose as the time, and as a metric. */
  timeOptions: string[];
  seriesOptions: string[];
  unusedColumns: string[];
  unusedSheets: string[];
  /** Whether its dates end in the year, so that the order of day and month matters. */
  hasDateOrder: boolean;
  /** Absent until the time and a metric are known. */
  summary?: LogSummary;
}

export interface PlanOptions {
  now: number;
  /** For a replay, which stamps the rows itself. */
  ignoreTimes?: boolean;
  onProblem?: (problem: LogProblem) => void;
}

function chooseTime(layout: Layout, asked: string | undefined) {
  const { all, best } = findTimeColumns(layout);
  const candidates = asked === undefined ? best : [chosenTimeColumns(layout, all, asked)];
  const namesOf = (list: TimeColumns[]): string[] => list.map(({ name }) => name);
  const options = all.length > 0 ? [...new Set(namesOf([...all, ...candidates]))] : layout.names;
  const columns = candidates.length === 1 ? candidates[0] : undefined;
  const question: Question = { code: 'time_column', options: namesOf(best) };
  return { columns, options, question: columns ? undefined : question };
}

/** One pass for what the first rows cannot tell: the order of dates, and a long table's metrics. */
async function survey(layout: Layout, time: TimeColumns | undefined, filters: RowFilter[]) {
  const [date = -1] = time?.date ?? [];
  const endsInYear = ({ cells }: Row): boolean => !!readStamp(cells[date] ?? '')?.numbers;
  const dates =
    time && layout.sample.some(endsInYear) ? surveyDateOrder(date, time.name) : undefined;
  const longForm = surveyLongForm(layout);
  for await (const rows of dates || longForm ? layout.sheet.rows() : []) {
    for (const row of rows) {
      if (row.line <= layout.headerEnd) continue;
      dates?.see(row);
      if (filters.every((filter) => passes(row, filter))) longForm?.see(row);
    }
  }
  return { dates, keyed: longForm?.conclude() ?? [] };
}

/** Works out how to read a file, from the file itself and from what a person has said of it. */
export async function planLog(
  file: LogFile,
  choices: LogChoices,
  { now, ignoreTimes, onProblem = () => {} }: PlanOptions,
): Promise<LogPlan> {
  const { layout, likelySheets, otherSheets } = await openTable(file, choices.where?.[SHEET]);
  const { names, labels, sample } = layout;
  const filters = Object.entries(choices.where ?? {})
    .filter(([column]) => column !== SHEET || layout.sheet.name === '')
    .map(([column, value]) => ({ index: findColumn(names, column), value }));
  const found = chooseTime(layout, choices.time);
  const { columns } = found;
  const { dates, keyed } = await survey(layout, ignoreTimes ? undefined : columns, filters);
  const { order = choices.dateOrder, question: dateQuestion } =
    dates?.conclude(choices.dateOrder) ?? {};
  const time =
    columns && !ignoreTimes
      ? {
          columns,
          order,
          now,
          zone: choices.timeZone,
          newestFirst: runsNewestFirst(sample, { columns, order, now }),
        }
      : undefined;

  const plain: Series[] = names
    .map((name, index) => ({ name, label: labels[index] ?? '', index }))
    .filter(({ index }) => !columns || !placesOf(columns).includes(index))
    .filter(({ label, index }) => label !== '' || sample.some(({ cells }) => cells[index]));
  const offered = [...plain, ...keyed];
  const { chosen: series, questions: seriesQuestions } = chooseSeries(layout, offered, choices);
  const used = new Set(series.flatMap(({ index, key }) => [index, key?.index]));
  if (series.some(({ key }) => key)) used.add(labels.findIndex(namesUnit));
  const idle = plain.filter(
    ({ index }) => !used.has(index) && !filters.some((filter) => filter.index === index),
  );
  const idleKeyed = series.some(({ key }) => key)
    ? keyed.filter(({ name }) => !series.some((one) => one.name === name))
    : [];

  const seriesOptions = offered.map(({ name }) => name);
  const asked: (Question | false | undefined)[] = [
    likelySheets.length > 1 && { code: 'source', column: SHEET, options: likelySheets },
    !ignoreTimes && found.question,
    ...seriesQuestions,
    series.length + seriesQuestions.length === 0 && { code: 'any_metric', options: seriesOptions },
    dateQuestion,
  ];
  const rules = { layout, series, filters };
  const isReadable = (time || ignoreTimes) && (series.length > 0 || filters.length > 0);
  const checked = isReadable
    ? await checkRows(
        rules,
        time,
        idle.map(({ index }) => index),
        onProblem,
      )
    : undefined;
  return {
    ...rules,
    time,
    questions: [...asked.filter((question) => !!question), ...(checked?.questions ?? [])],
    timeOptions: found.options,
    seriesOptions,
    unusedColumns: [...idle, ...idleKeyed].map(({ name }) => name),
    unusedSheets: otherSheets,
    hasDateOrder: dates !== undefined,
    summary: checked?.summary,
  };
}
