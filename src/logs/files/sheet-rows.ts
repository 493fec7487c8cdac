import { DAY_MS, SECOND_MS, toIso } from '../../domain/time/durations';
import { LIMITS, type Row } from './log-file';
import { LogError } from './problems';
import { type Attributes, walkXml } from './xml';

export const LAST_SERIAL = 73_051;
const SERIAL_OF_1970 = 25_569;

export function fromSerial(days: number, stepMs: number = SECOND_MS): number {
  return Math.round(((days - SERIAL_OF_1970) * DAY_MS) / stepMs) * stepMs;
}

/** Gives a number cell's text: a workbook keeps times and percentages as plain numbers. */
export type NumberFormat = (value: number) => string;

const DAYS_FROM_1900_TO_1904 = 1462;

/** A workbook does not spell out the formats that are built in. The East Asian ones are dates too. */
function builtInCode(id: number): string {
  if (id === 9 || id === 10) return '0%';
  if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) return 'h:mm';
  return (id >= 14 && id <= 36) || (id >= 50 && id <= 58) ? 'yyyy' : '';
}

/** Sums leave noise in the last digits, which a spreadsheet never shows. */
const plainNumber: NumberFormat = (value) => String(Number(value.toPrecision(15)));

export function numberFormat(
  id: number,
  code: string | undefined,
  from1904: boolean,
): NumberFormat {
  const signs = (code ?? builtInCode(id)).replace(/"[^"]*"|\\.|\[[^\]]{3,}\]|general/gi, '');
  if (signs.includes('%')) return (value) => plainNumber(value * 100);
  if (!/[ydhs]/i.test(signs)) return plainNumber;

  const stepMs = /s\.0/i.test(signs) ? 1 : SECOND_MS;
  return (value) => {
    if (value < 0 || value > LAST_SERIAL) return plainNumber(value);
    const iso = toIso(fromSerial(value + (from1904 ? DAYS_FROM_1900_TO_1904 : 0), stepMs));
    const [date = '', clock = ''] = iso.replace(/(\.000)?Z/, '').split('T');
    if (value < 1) return clock;
    return Number.isInteger(value) && !/h/i.test(signs) ? date : `${date} ${clock}`;
  };
}

/** What the cells of all sheets refer to by number. */
interface SharedParts {
  strings: string[];
  formats: NumberFormat[];
}

/** `AB12` is in column 27, counted from 0. */
function columnOf(reference: string): number {
  let column = 0;
  for (const letter of reference) {
    if (letter >= 'A') column = column * 26 + letter.charCodeAt(0) - 64;
  }
  return column - 1;
}

function cellText(
  { t: type = 'n', s: style }: Attributes,
  text: string,
  shared: SharedParts,
): string {
  if (text === '') return text;
  if (type === 's') return shared.strings[Number(text)] ?? '';
  if (type === 'b') return text === '1' ? 'TRUE' : 'FALSE';
  if (type !== 'n' || !Number.isFinite(Number(text))) return text;
  return (shared.formats[Number(style ?? 0)] ?? plainNumber)(Number(text));
}

/** A sheet's rows as text, with times written year first. A formula gives its saved result. */
export async function* readSheetRows(
  pieces: AsyncIterable<Uint8Array>,
  shared: SharedParts,
): AsyncGenerator<Row[]> {
  const ready: Row[] = [];
  let row: Row = { line: 0, cells: [] };
  let cell: Attributes = {};
  let column = -1;
  let content = '';

  function open(name: string, attributes: () => Attributes): void {
    if (name === 'row') {
      row = { line: Math.max(Number(attributes().r) || 0, row.line + 1), cells: [] };
      column = -1;
      if (row.line > LIMITS.rows) throw new LogError('too_many_rows');
    } else if (name === 'c') {
      cell = attributes();
      column = cell.r ? columnOf(cell.r) : column + 1;
      content = '';
    }
  }

  function close(name: string, text: string): void {
    if (name === 'v' || name === 't') content += text;
    else if (name === 'row' && row.cells.length > 0) ready.push(row);
    else if (name === 'c') {
      const value = cellText(cell, content, shared).trim();
      if (value === '') return;
      if (column >= LIMITS.columns) throw new LogError('too_many_columns');
      if (value.length > LIMITS.line) throw new LogError('line_too_long');
      while (row.cells.length < column) row.cells.push('');
      row.cells[column] = value;
    }
  }

  for await (const _ of walkXml(pieces, { open, close })) yield ready.splice(0);
}
