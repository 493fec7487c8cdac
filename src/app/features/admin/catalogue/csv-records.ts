import Papa from 'papaparse';

export interface CsvRecord {
  /** Where it starts, from 1, as an editor counts. */
  line: number;
  text: string;
  /** Null when its quotes do not pair. */
  cells: string[] | null;
}

const LINE_END = /\r{0,2}\n|\r/;
const INVISIBLE = /[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*$/i;
const FIRST_DELIMITER = /^(?:\s*"(?:[^"]|"")*")?[^,;\t|،؛]*([,;\t|،؛])/;
const MOST_LINES_IN_A_RECORD = 20;

/** The mark that most lines have after their first cell: later cells may hold the others. */
function guessDelimiter(lines: readonly string[]): string {
  const votes = new Map<string, number>();
  for (const line of lines) {
    const mark = FIRST_DELIMITER.exec(line)?.[1];
    if (mark) votes.set(mark, (votes.get(mark) ?? 0) + 1);
  }
  return [...votes].sort(([, a], [, b]) => b - a)[0]?.[0] ?? ',';
}

/** People type `a, "b"`, where strict CSV would keep the quotes as text. */
function unpad(line: string, delimiter: string): string {
  return line
    .trimEnd()
    .replace(/ *("(?:[^"]|"")*")/g, (all, quoted: string, at: number) =>
      at === 0 || line[at - 1] === delimiter ? quoted : all,
    );
}

/** A spreadsheet writes `="007"` to keep the zeros. */
function tidy(cell: string): string {
  const text = cell.trim();
  return /^="(.*)"$/.exec(text)?.[1] ?? text;
}

/** Takes in more lines only while a quote is open, so that a stray one costs only its own line. */
function readRecord(lines: readonly string[], delimiter: string): [string[] | null, number] {
  for (let count = 1; count <= lines.length; count += 1) {
    const text = lines.slice(0, count).join('\n');
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
    if (errors.length === 0) return [(data[0] ?? []).map(tidy), count];
    if (errors.some(({ code }) => code !== 'MissingQuotes')) break;
  }
  return [null, 1];
}

/** Every record that is not blank. Cells stay text, so that `007` keeps its zeros. */
export function readCsvRecords(csv: string): CsvRecord[] {
  const lines = csv.replace(INVISIBLE, '').split(LINE_END);
  const declared = SEPARATOR_LINE.exec(lines[0] ?? '')?.[1];
  const delimiter = declared ?? guessDelimiter(lines);
  const unpadded = lines.map((line) => unpad(line, delimiter));

  const records: CsvRecord[] = [];
  for (let at = declared ? 1 : 0; at < lines.length; ) {
    const [cells, count] = readRecord(unpadded.slice(at, at + MOST_LINES_IN_A_RECORD), delimiter);
    if (!cells || cells.some(Boolean)) records.push({ line: at + 1, text: lines[at] ?? '', cells });
    at += count;
  }
  return records;
}
