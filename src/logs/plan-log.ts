import { readMetricName } from '../domain/metrics/metric-names';
import type { Metric } from '../domain/metrics/metrics';
import { MAX_SENSORS } from '../domain/metrics/sensors';
import { readStamp } from './cells/stamps';
import { checkRows, type LogSummary } from './check-rows';
import type { Series } from './columns/candidates';
import { findColumn, type LogChoices, loosely, placeOf, SHEET } from './columns/choices';
import {
  namesProbe,
  namesSensor,
  namesSource,
  namesUnit,
  namesValue,
} from './columns/column-words';
import { surveyDateOrder } from './columns/date-order';
import { type Layout, readLayout } from './columns/layout';
import { chooseSeries, markRatios, surveyLongForm } from './columns/series';
import {
  chosenTimeColumns,
  findTimeColumns,
  placesOf,
  type TimeColumns,
} from './columns/time-columns';
import { readTextRows } from './files/csv';
import { kindOf, LIMITS, type LogFile, type Row, type Sheet } from './files/log-file';
import { LogError, type LogProblem, type Question } from './files/problems';
import { openWorkbook } from './files/workbook';
import { passes, type RowFilter, type RowRules } from './read-log';
import { runsNewestFirst } from './time-reader';

async function openSheets(file: LogFile): Promise<Sheet[]> {
  if (file.size > LIMITS.bytes) throw new LogError('too_large');
  const kind = await kindOf(file);
  if (kind === 'zip') return openWorkbook(file);
  if (kind !== 'text') throw new LogError(kind);
  return [{ name: '', rows: () => readTextRows(file) }];
}

function likeness(layout: Layout): number {
  if (layout.sample.length === 0) return layout.header ? 1 : 0;
  const hasMetric = layout.labels.some((label) => readMetricName(label) || namesValue(label));
  return 2 + Number(hasMetric) + 2 * Number(findTimeColumns(layout).all.length > 0);
}

/** The table of readings in a file, whatever kind of file it is and whatever its name says. */
async function openTable(file: LogFile, sheetName: string | undefined) {
  const sheets = await openSheets(file);
  const names = sheets.map(({ name }) => name);
  const isAsked = ({ name }: Sheet): boolean =>
    sheetName === undefined || name === '' || loosely(name) === loosely(sheetName);

  let best: { layout: Layout; score: number; names: string[] } | undefined;
  for (const sheet of sheets.filter(isAsked)) {
    const layout = await readLayout(sheet);
    const score = likeness(layout);
    if (score === best?.score) best.names.push(sheet.name);
    else if (score > (best?.score ?? -1)) best = { layout, score, names: [sheet.name] };
  }
  if (!best && sheetName) throw new LogError('no_matching_row', `${SHEET}=${sheetName}`, names);
  if (!best?.score) throw new LogError('empty');
  const { layout } = best;
  if (layout.sample.length === 0) throw new LogError('header_only');
  const otherSheets = names.filter((name) => name !== layout.sheet.name);
  // With more than one likely sheet, a person must choose.
  return { layout, likelySheets: best.names, otherSheets };
}

/** How a file will be read. It may be imported only when no question is left. */
export interface LogPlan extends RowRules {
  questions: Question[];
  /** What a person may choose as the time, and as a metric. */
  timeOptions: string[];
  seriesOptions: string[];
  /** By metric, the columns whose names say that they may hold it. */
  rivals: Partial<Record<Metric, string[]>>;
  sensor?: string;
  unusedColumns: string[];
  unusedSheets: string[];
  /** Whether its dates end in the year, so that the order of day and month matters. */
  hasDateOrder: boolean;
  /** Absent until the time and a metric are known. */
  summary?: LogSummary;
}

interface PlanOptions {
  now: number;
  /** For a replay, which stamps the rows itself. */
  ignoreTimes?: boolean;
  onProblem?: (problem: LogProblem) => void;
}

function chooseTime(layout: Layout, { time: asked, metrics = {} }: LogChoices) {
  const taken = Object.values(metrics).flatMap((names) => names ?? []);
  const { all, best } = findTimeColumns(
    layout,
    taken.map((name) => placeOf(layout, name)),
  );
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

/**
 * The column that tells the probes of one device apart, where there are several. A "sensor" may be a
 * whole device, unless another column names that.
 */
async function findProbeColumn(layout: Layout, idle: Series[], filters: RowFilter[]) {
  const namesDevice = layout.labels.some((label) => namesSource(label) && !namesSensor(label));
  const column = idle.find(({ label }) => namesProbe(label) || (namesDevice && namesSensor(label)));
  if (!column) return undefined;
  const probes = new Set<string | undefined>();
  for await (const rows of layout.sheet.rows()) {
    for (const row of rows) {
      const [isOwn, cell] = [filters.every((each) => passes(row, each)), row.cells[column.index]];
      if (row.line > layout.headerEnd && isOwn && cell && cell !== column.label) probes.add(cell);
      if (probes.size > MAX_SENSORS) return undefined;
    }
  }
  return probes.size > 1 ? column.index : undefined;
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
    .map(([column, value]) => ({ index: findColumn(layout, column), value }));
  const found = chooseTime(layout, choices);
  const { columns } = found;
  const { dates, keyed } = await survey(layout, ignoreTimes ? undefined : columns, filters);
  const { order = choices.dateOrder, question: dateQuestion } =
    dates?.conclude(choices.dateOrder) ?? {};
  const clock = columns && !ignoreTimes ? { columns, order, now } : undefined;
  const zone = choices.timeZone;
  const time = clock && { ...clock, zone, newestFirst: runsNewestFirst(sample, clock) };

  const plain: Series[] = names
    .map((name, index) => ({ name, label: labels[index] ?? '', index }))
    .filter(({ index }) => !columns || !placesOf(columns).includes(index))
    .filter(({ label, index }) => label !== '' || sample.some(({ cells }) => cells[index]));
  const offered = [...plain, ...keyed];
  const {
    chosen: series,
    questions: seriesQuestions,
    rivals,
  } = chooseSeries(layout, offered, choices);
  await markRatios(layout, series);
  const used = new Set(
    series.flatMap(({ index, key, unitIndex }) => [index, key?.index, unitIndex]),
  );
  if (series.some(({ key }) => key)) used.add(labels.findIndex(namesUnit));
  const spare = plain.filter(
    ({ index }) => !used.has(index) && !filters.some((filter) => filter.index === index),
  );
  const { sensor } = choices;
  const mayHaveProbes = !sensor && !series.some(({ probe }) => probe);
  const probeColumn = mayHaveProbes ? await findProbeColumn(layout, spare, filters) : undefined;
  const idle = spare.filter(({ index }) => index !== probeColumn);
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
  const rules = { layout, series, filters, probeColumn, time };
  const isReadable = (time || ignoreTimes) && (series.length > 0 || filters.length > 0);
  const idleIndexes = idle.map(({ index }) => index);
  const checked = isReadable ? await checkRows(rules, idleIndexes, onProblem) : undefined;
  return {
    ...rules,
    questions: [...asked.filter((question) => !!question), ...(checked?.questions ?? [])],
    timeOptions: found.options,
    seriesOptions,
    rivals,
    sensor,
    unusedColumns: [...idle, ...idleKeyed].map(({ name }) => name),
    unusedSheets: otherSheets,
    hasDateOrder: dates !== undefined,
    summary: checked?.summary,
  };
}
