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
const MOST_LINES_IN_A_ROW = 20;
const SEPARATOR_HINT = /^"?sep=(.)"?/i;

function split(text: string, delimiter: string): { cells: string[]; error?: string } {
  if (delimiter === SPACES) return { cells: text.trim().split(/\s+/) };
  if (!text.includes('"')) return { cells: text.split(delimiter).map((cell) => cell.trim()) };
  // Papa takes a quote for one only right after the separator, and people type a space there.
  const tight = text.replaceAll(`${delimiter} "`, `${delimiter}"`).trimEnd();
  // Its bare parser, because `Papa.parse` takes longer to set up than to read a line.
  const parser = new Papa.Parser({ delimiter, newline: '\n' });
  const { data, errors }: Papa.ParseResult<string[]> = parser.parse(tight, 0, false);
  return { cells: (data[0] ?? []).map((cell) => cell.trim()), error: errors[0]?.code };
}

/** Names and times hold spaces too, so one line of another width could shift a column unseen. */
function isPartedBySpaces(lines: string[]): boolean {
  const filled = lines.slice(0, SAMPLED_LINES).filter((line) => line.trim() !== '');
  return (
    new Set(filled.map((line) => split(line, SPACES).cells.length)).size === 1 && filled.length > 1
  );
}

/** The separator that cuts the most lines into the same number of cells. */
function findSeparator(lines: string[]): string {
  const scores = SEPARATORS.map((separator) => {
    const linesByWidth = new Map<number, number>();
    for (const line of lines.slice(0, SAMPLED_LINES)) {
      const { cells, error } = split(line, separator);
      const width = error ? 0 : cells.length;
      if (width > 1) linesByWidth.set(width, (linesByWidth.get(width) ?? 0) + 1);
    }
    return Math.max(0, ...linesByWidth.values());
  });
  if (Math.max(...scores) === 0 && isPartedBySpaces(lines)) return SPACES;
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',';
}

/** The row that starts at a line, or nothing while a quoted cell may go on in lines to come. */
function rowAt(lines: string[], start: number, separator: string, ended: boolean) {
  let text = lines[start] ?? '';
  for (let length = 1; ; length += 1) {
    const { cells, error } = split(text, separator);
    if (!error) return { cells, length, broken: false };
    const next = lines[start + length];
    const isHopeless = error === 'InvalidQuotes' || length === MOST_LINES_IN_A_ROW;
    if (isHopeless || (next === undefined && ended)) break;
    if (next === undefined) return null;
    text += `\n${next}`;
  }
  // Only the line with the stray quote is lost. Those after it are read afresh.
  return { cells: lines.slice(start, start + 1), length: 1, broken: true };
}

/** The rows of separated text that are not blank, each with the number of its first line. */
export async function* readTextRows(file: LogFile): AsyncGenerator<Row[]> {
  let separator: string | undefined;
  let waiting: string[] = [];
  let linesDone = 0;

  function takeRows(ended: boolean): Row[] {
    const rows: Row[] = [];
    let start = 0;
    while (start < waiting.length) {
      const row = rowAt(waiting, start, separator ?? ',', ended);
      if (row === null) break;
      const { cells, broken, length } = row;
      if (cells.length > LIMITS.columns) throw new LogError('too_many_columns');
      if (cells.some(Boolean)) rows.push({ line: linesDone + start + 1, cells, broken });
      start += length;
    }
    linesDone += start;
    waiting = waiting.slice(start);
    if (linesDone > LIMITS.rows) throw new LogError('too_many_rows');
    return rows;
  }

  for await (const lines of readLines(file)) {
    if (separator === undefined) {
      const hint = SEPARATOR_HINT.exec(lines[0] ?? '')?.[1];
      if (hint) lines[0] = '';
      separator = hint ?? findSeparator(lines);
    }
    waiting = waiting.concat(lines);
    yield takeRows(false);
  }
  yield takeRows(true);
}
