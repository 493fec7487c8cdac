/** Papa Parse cuts a line. Rows are joined here, since Papa loses all that follows a stray quote. */
import Papa from 'papaparse';
import { LIMITS, type LogFile, type Row } from './log-file';
import { LogError } from './problems';
import { readLines } from './text';

/** The comma is last, and loses a tie, because it is also a decimal mark. */
const SEPARATORS = ['\t', ';', '؛', '|', '،', ','];
/** Any run of them parts two cells. */
const SPACES = ' ';
const SAMPLED_LINES = 200;
/** A quote still open after this many lines is a slip, not a cell with line breaks in it. */
const MAX_LINES_IN_A_ROW = 20;
const QUOTED = /"[^"]*"/g;
/** A comma within a number or a sentence is no sign of a separator. */
const FIRST_SEPARATOR = /[\t;؛|،]|,(?![\d ])/;
const SEPARATOR_HINT = /^"?sep=(.)"?/i;

/** Papa takes a quote for one only at the start of a cell, and people type spaces before it. */
function unpad(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text.trimEnd();
  return text.trimEnd().replace(/"[^"]*"| +/g, (part, at: number) => {
    const startsCell = at === 0 || text[at - 1] === delimiter;
    return startsCell && part[0] === ' ' && text[at + part.length] === '"' ? '' : part;
  });
}

function split(text: string, delimiter: string): { cells: string[]; error?: string } {
  if (delimiter === SPACES) return { cells: text.trim().split(/\s+/) };
  if (!text.includes('"')) return { cells: text.split(delimiter).map((cell) => cell.trim()) };
  // Its bare parser, because `Papa.parse` takes longer to set up than to read a line.
  const parser = new Papa.Parser({ delimiter, newline: '\n' });
  const { data, errors }: Papa.ParseResult<string[]> = parser.parse(
    unpad(text, delimiter),
    0,
    false,
  );
  return { cells: (data[0] ?? []).map((cell) => cell.trim()), error: errors[0]?.code };
}

/** Names and times hold spaces too, so one line of another width could shift a column unseen. */
function isPartedBySpaces(lines: string[]): boolean {
  return (
    lines.length > 1 && new Set(lines.map((line) => split(line, SPACES).cells.length)).size === 1
  );
}

/** The separator that cuts the most lines into the same number of cells, and ends their first. */
function findSeparator(lines: string[], allowsSpaces: boolean): string {
  const sample = lines.slice(0, SAMPLED_LINES).filter((line) => line.trim() !== '');
  const firsts = sample.map((line) => FIRST_SEPARATOR.exec(line.replace(QUOTED, ''))?.[0]);
  const scores = SEPARATORS.map((separator) => {
    const linesByWidth = new Map<number, number>();
    for (const line of sample) {
      const { cells, error } = split(line, separator);
      const width = error ? 0 : cells.length;
      if (width > 1) linesByWidth.set(width, (linesByWidth.get(width) ?? 0) + 1);
    }
    return (
      Math.max(0, ...linesByWidth.values()) + firsts.filter((mark) => mark === separator).length
    );
  });
  const best = Math.max(...scores);
  if (best > 0) return SEPARATORS[scores.indexOf(best)] ?? ',';
  return allowsSpaces && isPartedBySpaces(sample) ? SPACES : ',';
}

/** The row that starts at a line, or nothing while a quoted cell may go on in lines to come. */
function rowAt(lines: string[], start: number, separator: string, ended: boolean) {
  let text = lines[start] ?? '';
  for (let length = 1; ; length += 1) {
    const { cells, error } = split(text, separator);
    if (!error) return { cells, length, broken: false };
    const next = lines[start + length];
    const isHopeless = error === 'InvalidQuotes' || length === MAX_LINES_IN_A_ROW;
    if (isHopeless || (next === undefined && ended)) break;
    if (next === undefined) return null;
    text += `\n${next}`;
  }
  // Only the line with the stray quote is lost. Those after it are read afresh.
  return { cells: lines.slice(start, start + 1), length: 1, broken: true };
}

/**
 * Takes a text's lines, some at a time, and gives the rows that are not blank, each with the number
 * of its first line. Cells stay text, so that `007` keeps its zeros.
 */
export function createCsvReader({
  allowsSpaces = false,
} = {}): (lines: string[], ended: boolean) => Row[] {
  let separator: string | undefined;
  let waiting: string[] = [];
  let linesDone = 0;

  return (lines, ended) => {
    waiting = waiting.concat(lines);
    if (separator === undefined) {
      const hint = SEPARATOR_HINT.exec(waiting[0] ?? '')?.[1];
      if (hint) waiting[0] = '';
      separator = hint ?? findSeparator(waiting, allowsSpaces);
    }
    const rows: Row[] = [];
    let start = 0;
    while (start < waiting.length) {
      const row = rowAt(waiting, start, separator, ended);
      if (row === null) break;
      const { cells, broken, length } = row;
      if (cells.some(Boolean)) rows.push({ line: linesDone + start + 1, cells, broken });
      start += length;
    }
    linesDone += start;
    waiting = waiting.slice(start);
    return rows;
  };
}

export async function* readTextRows(file: LogFile): AsyncGenerator<Row[]> {
  const readRows = createCsvReader({ allowsSpaces: true });
  let lineCount = 0;
  for await (const lines of readLines(file)) {
    lineCount += lines.length;
    if (lineCount > LIMITS.rows) throw new LogError('too_many_rows');
    const rows = readRows(lines, false);
    if (rows.some(({ cells }) => cells.length > LIMITS.columns))
      throw new LogError('too_many_columns');
    yield rows;
  }
  yield readRows([], true);
}
