import { readMetricName } from '../../domain/metrics/metric-names';
import { parseTypedNumber } from '../../domain/text/typed-number';
import { hasDate, readStamp } from '../cells/stamps';
import type { Row, Sheet } from '../files/log-file';
import { namesTime, namesValue } from './column-words';
import { findUnitColumns, type UnitColumn } from './unit-columns';

/** How a sheet is laid out, as its first rows show. */
export interface Layout {
  sheet: Sheet;
  /** Absent where the readings start at once. */
  header: Row | undefined;
  /** The header's last line: a row of units may follow the names. */
  headerEnd: number;
  /** Each column's name, never empty and never the same as another's. */
  names: string[];
  /** All that the header says of each column, its unit included. */
  labels: string[];
  /** Each column's own cells in the header, from the top. */
  headings: string[][];
  unitColumns: Map<number, UnitColumn>;
  titles: string[];
  /** The first rows below the header. */
  sample: Row[];
}

const SAMPLED_ROWS = 1000;
const MAX_HEADER_DEPTH = 200;
const MAX_HEADER_ROWS = 3;
/** Some loggers write a row for each fact about a channel: its serial, its make, what it measures. */
const MAX_BLOCK_ROWS = 12;
const MAX_NAME_LENGTH = 200;
const UNIT_OR_PART =
  /[°º℃℉%]|^[([]?(ppm|ppb|(deg ?)?[cfk]|avg|mean|min|max|smp|utc|gmt\S*)[)\]]?$/i;

const isNumber = (cell: string): boolean =>
  parseTypedNumber(cell.replace(/ ?[°%].?$/, '')) !== null;
const isDate = (cell: string): boolean => hasDate(readStamp(cell));
const filled = ({ cells }: Row): string[] => cells.filter(Boolean);

function isData(row: Row): boolean {
  return filled(row).length > 1 && row.cells.some(isDate) && row.cells.some(isNumber);
}

/** A title may name a metric too, but the header names more, and stands right above the data. */
function headerScore(row: Row, dataFollows: boolean): number {
  const cells = filled(row).filter((cell) => cell.length <= MAX_NAME_LENGTH);
  if (row.broken || cells.some(isDate)) return 0;
  const named = cells.filter((cell) => readMetricName(cell) || namesValue(cell)).length;
  const words = cells.filter((cell) => !isNumber(cell)).length;
  if (words <= cells.length / 2 && !cells.some(namesTime)) return 0;
  const hasTime = cells.length > 1 && cells.some(namesTime);
  const isAboveData = dataFollows && cells.length > 1;
  const merit = 2 * Number(hasTime) + 2 * Math.min(named, 1) + 3 * Number(isAboveData);
  return merit && merit + Math.min(named, 4) / 10 + Math.min(words, 9) / 100;
}

function findHeader(rows: Row[]): number {
  const top = rows.slice(0, MAX_HEADER_DEPTH);
  const data = top.map(isData);
  const scores = top.map((row, at) => {
    // Far down in the data, it is a remark or the header of a second part.
    const dataAbove = data.slice(0, at).filter(Boolean).length;
    const dataFollows = data.slice(at + 1, at + 2 + MAX_HEADER_ROWS).includes(true);
    return headerScore(row, dataFollows) / (dataAbove > MAX_HEADER_ROWS ? 2 : 1);
  });
  const best = Math.max(0, ...scores);
  return best > 0 ? scores.indexOf(best) : -1;
}

function continuesHeader(row: Row, header: Row): boolean {
  if (row.cells.join() === header.cells.join()) return false;
  if (filled(row).some((cell) => isNumber(cell) || readStamp(cell))) return false;
  return filled(row).some(
    (cell) => UNIT_OR_PART.test(cell) || namesTime(cell) || readMetricName(cell),
  );
}

/** The rows that say what the columns are. The one at `at` says the most. */
function findHeaderRows(rows: Row[], at: number): Row[] {
  const header = rows[at];
  if (!header) return [];
  const timeIndex = rows
    .slice(at, at + MAX_BLOCK_ROWS)
    .find(isData)
    ?.cells.findIndex(isDate);
  const aboveTimes = (row: Row): string => row.cells[timeIndex ?? -1] ?? '';
  const isInBlock = (row: Row): boolean =>
    timeIndex !== undefined && !row.broken && !/\p{Nd}/u.test(aboveTimes(row));

  // A row of units has nothing above the times, and the names are then further up.
  const above: Row[] = [];
  for (const row of rows.slice(Math.max(0, at - MAX_BLOCK_ROWS), at).reverse()) {
    if (aboveTimes(header) !== '' || !isInBlock(row) || filled(row).length < 2) break;
    if (namesTime(aboveTimes(row))) above.unshift(row);
    else if (aboveTimes(row) !== '' || above.length > 0) break;
  }
  const below: Row[] = [];
  for (const row of rows.slice(at + 1, at + MAX_BLOCK_ROWS)) {
    if (continuesHeader(row, header)) below.push(row);
    else if (!isInBlock(row) || row.cells.join() === header.cells.join()) break;
  }
  return [...above, header, ...below];
}

/** R writes each row's name in a first column that has no heading, so "date" stands one too early. */
function lacksFirstHeading({ cells: names }: Row, sample: Row[]): boolean {
  const data = sample.filter(isData);
  const timeIndex = data[0]?.cells.findIndex(isDate) ?? 0;
  const isEarly = namesTime(names[timeIndex - 1] ?? '') && !namesTime(names[timeIndex] ?? '');
  const isShort = data.every(({ cells }) => cells.length === names.length + 1);
  return isShort && (isEarly || (timeIndex === 1 && namesTime(names[0] ?? '')));
}

function metricNamedIn(cell: string): string | undefined {
  const meaning = readMetricName(cell);
  return meaning && !meaning.byUnitAlone ? meaning.metric : undefined;
}

/** A merged cell above `Min`, `Mean` and `Max` is saved in the first of its columns only. */
function labelOf(texts: string[][], index: number): string {
  const [top = [], ...below] = texts;
  const lowest = below.map((cells) => metricNamedIn(cells[index] ?? '')).findLast(Boolean);
  const [upper = '', ...lower] = texts.map((cells) => {
    const cell = cells[index] ?? '';
    // A logger's make, such as `Temp/RH`, stands above all its channels.
    const isShared = cells.indexOf(cell) !== cells.lastIndexOf(cell);
    return isShared && lowest && (metricNamedIn(cell) ?? lowest) !== lowest ? '' : cell;
  });
  const isPart = lower.some(Boolean) && !lower.some((cell) => readMetricName(cell));
  const parts = [upper || (isPart ? top.slice(0, index).findLast(Boolean) : ''), ...lower];
  const label = [...new Set(parts)].filter(Boolean).join(' ');
  return label.replace(/\s+/g, ' ').slice(0, MAX_NAME_LENGTH);
}

async function firstRows(sheet: Sheet): Promise<Row[]> {
  let rows: Row[] = [];
  for await (const more of sheet.rows()) {
    rows = rows.concat(more.slice(0, SAMPLED_ROWS - rows.length));
    if (rows.length === SAMPLED_ROWS) break;
  }
  return rows;
}

export async function readLayout(sheet: Sheet): Promise<Layout> {
  const rows = await firstRows(sheet);
  const headerRows = findHeaderRows(rows, findHeader(rows));
  const [header] = headerRows;
  const headerEnd = headerRows.at(-1)?.line ?? 0;
  const sample = rows.filter(({ line }) => line > headerEnd);
  const lead = header && lacksFirstHeading(header, sample) ? [''] : [];
  const texts = headerRows.map(({ cells }) => [...lead, ...cells]);
  // A workbook leaves out empty cells, so a last column without a name shows only in the data.
  const measured = header && !sheet.name ? texts : [...texts, ...sample.map(({ cells }) => cells)];
  const width = Math.max(0, ...measured.map(({ length }) => length));
  const labels = Array.from({ length: width }, (_, index) => labelOf(texts, index));
  const isUnique = (label: string): boolean => labels.indexOf(label) === labels.lastIndexOf(label);
  const unitColumns = findUnitColumns(labels, sample);
  return {
    sheet,
    header,
    headerEnd,
    names: labels.map((label, index) =>
      label && isUnique(label) ? label : `${label} #${index + 1}`.trim(),
    ),
    labels: labels.map((label, index) =>
      unitColumns.has(index) ? `${label} (${unitColumns.get(index)?.text})` : label,
    ),
    unitColumns,
    headings: labels.map((_, index) => texts.flatMap((cells) => cells[index] || [])),
    titles: rows
      .filter(({ line }) => line < (header?.line ?? 0))
      .map((row) => filled(row).join(' ')),
    sample,
  };
}
