import Papa from 'papaparse';
import { peek } from './peek';

/** A row of any table. A reader of another kind of file need only give these. */
export interface Row {
  line: number;
  cells: string[];
  /** Its quotes do not pair up, so its cells cannot be trusted. */
  broken?: boolean;
}

/** The comma is last, and loses a tie, because it is also a decimal mark. */
const SEPARATORS = ['\t', ';', '؛', '|', ','];
const SAMPLED_LINES = 200;
/** A quote still open after this many lines is a slip, not a cell with line breaks in it. */
const MOST_LINES_IN_A_ROW = 20;
const SEPARATOR_HINT = /^"?sep=(.)"?/i;

/** A logger that loses power leaves NULs on its card. */
function tidy(cell: string): string {
  return cell.replaceAll('\0', '').trim();
}

function split(text: string, delimiter: string): { cells: string[]; errors: string[] } {
  // Setting Papa up for each line would take most of the time of a large file.
  if (!text.includes('"')) return { cells: text.split(delimiter).map(tidy), errors: [] };
  // Papa takes a quote for one only right after the separator, and people type a space there.
  const tight = text.replaceAll(`${delimiter} "`, `${delimiter}"`).replace(/" $/, '"');
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: '\n' });
  return {
    cells: (data[0] ?? []).map(tidy),
    errors: errors.map(({ code }) => code),
  };
}

/** The separator that cuts the most lines into the same number of cells. */
function findSeparator(lines: string[]): string {
  const scores = SEPARATORS.map((separator) => {
    const linesByWidth = new Map<number, number>();
    for (const line of lines) {
      const width = split(line, separator).cells.length;
      if (width > 1) linesByWidth.set(width, (linesByWidth.get(width) ?? 0) + 1);
    }
    return Math.max(0, ...linesByWidth.values());
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',';
}

/** Takes the first row off `waiting`, or nothing while a quoted cell may go on in later lines. */
function takeRow(waiting: string[], separator: string, ended: boolean): Omit<Row, 'line'> | null {
  for (let length = 1; length <= waiting.length; length += 1) {
    const { cells, errors } = split(waiting.slice(0, length).join('\n'), separator);
    if (errors.length === 0) {
      waiting.splice(0, length);
      return { cells };
    }
    if (errors.includes('InvalidQuotes')) break;
    if (length === waiting.length && length < MOST_LINES_IN_A_ROW && !ended) return null;
  }
  // Only the line with the stray quote is lost. Those after it are read afresh.
  return { cells: waiting.splice(0, 1), broken: true };
}

/** The rows of separated text that are not blank, each with the number of its first line. */
export async function* readRows(lines: AsyncGenerator<string>): AsyncGenerator<Row> {
  const { first, all } = await peek(lines, SAMPLED_LINES);
  const hint = SEPARATOR_HINT.exec(first[0] ?? '')?.[1];
  const separator = hint ?? findSeparator(first);
  const waiting: string[] = [];
  let linesRead = 0;

  function* drain(ended: boolean): Generator<Row> {
    while (waiting.length > 0) {
      const line = linesRead - waiting.length + 1;
      const row = takeRow(waiting, separator, ended);
      if (row === null) return;
      if (row.cells.some((cell) => cell !== '')) yield { line, ...row };
    }
  }

  for await (const text of all) {
    linesRead += 1;
    if (linesRead > 1 || hint === undefined) waiting.push(text);
    for (const row of drain(false)) yield row;
  }
  yield* drain(true);
}
