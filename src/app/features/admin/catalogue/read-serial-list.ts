import { serialKey } from '../../../../domain/devices/serials';
import { createCsvReader } from '../../../../logs/files/csv';
import { fromBlob, kindOf, type Row } from '../../../../logs/files/log-file';
import { LINE_END, readLines } from '../../../../logs/files/text';

export type SkipReason =
  | 'above_header'
  | 'bad_quotes'
  | 'bad_encoding'
  | 'no_serial_column'
  | 'no_model_column'
  | 'no_serial'
  | 'no_model'
  | 'rounded_serial'
  | 'broken_serial'
  | 'repeated'
  | 'serial_exists'
  | 'invalid_input';

interface Place {
  line: number;
  text: string;
}

export interface SkippedLine extends Place {
  reason: SkipReason;
}

interface ListedDevice {
  device_serial: string;
  device_model: string;
  batch_number: string;
}

export interface SerialList {
  rows: (Place & { device: ListedDevice })[];
  skipped: SkippedLine[];
}

type Columns = Record<keyof ListedDevice, number>;

const IN_ORDER: Columns = { device_serial: 0, device_model: 1, batch_number: 2 };

const HEADINGS: Record<keyof ListedDevice, RegExp> = {
  device_serial: /^((device)?serial(number|no)?|sn|الرقمالتسلسلي(للجهاز)?)$/,
  device_model: /^((device)?model(name|number|no)?|الطراز|الموديل)$/,
  batch_number: /^((batch|lot)(number|no)?|(رقم)?الدفعة)$/,
};

const MAX_FILE_BYTES = 5_000_000;
const INVISIBLE = /[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;
/** A spreadsheet writes `="007"` to keep the zeros. */
const TEXT_FORMULA = /^="(.*)"$/;
/** So does the fleet's export, with `'007`. */
const TEXT_MARK = /^'(?=[\d=+\-@])/;
/** What a spreadsheet makes of a long number. The last digits are gone. */
const ROUNDED = /^\d([.,]\d+)?E\+\d+$/i;

/** Null unless the record is a header. A column that it does not name is at -1. */
function columnsNamedIn({ cells, broken }: Row): Columns | null {
  if (broken) return null;
  const names = cells.map((cell) => cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));
  const find = (heading: RegExp): number => names.findIndex((name) => heading.test(name));
  const columns = {
    device_serial: find(HEADINGS.device_serial),
    device_model: find(HEADINGS.device_model),
    batch_number: find(HEADINGS.batch_number),
  };
  // A device's own model or batch may be such a word, but not its first cell.
  const isHeader =
    Object.values(columns).includes(0) || (columns.device_serial > 0 && columns.device_model > 0);
  return isHeader ? columns : null;
}

const onOneLine = (cell = ''): string => cell.replace(/\s*\n\s*/g, ' ');

function readDevice(row: Row, columns: Columns): ListedDevice | SkipReason {
  if (row.broken) return 'bad_quotes';
  if (columns.device_serial < 0) return 'no_serial_column';
  if (columns.device_model < 0) return 'no_model_column';
  const cells = row.cells.map((cell) => cell.replace(TEXT_FORMULA, '$1').replace(TEXT_MARK, ''));
  const device = {
    device_serial: cells[columns.device_serial] ?? '',
    device_model: onOneLine(cells[columns.device_model]),
    batch_number: onOneLine(cells[columns.batch_number]),
  };
  if (!device.device_serial) return 'no_serial';
  if (device.device_serial.includes('\n')) return 'broken_serial';
  if (!device.device_model) return 'no_model';
  if (Object.values(device).some((text) => text.includes('\ufffd'))) return 'bad_encoding';
  return ROUNDED.test(device.device_serial) ? 'rounded_serial' : device;
}

/** Serial, model and batch: in that order, or wherever a header puts them. */
export function readSerialList(csv: string): SerialList {
  const lines = csv.replace(INVISIBLE, '').split(LINE_END);
  const records = createCsvReader()(lines, true);
  const headerAt = records.findIndex(columnsNamedIn);
  const list: SerialList = { rows: [], skipped: [] };
  const serials = new Set<string>();
  let columns = IN_ORDER;

  for (const [index, record] of records.entries()) {
    // Lists that were pasted together bring a header each.
    const named = columnsNamedIn(record);
    columns = named ?? columns;
    if (named) continue;
    const { line } = record;
    const text = lines[line - 1] ?? '';
    const device = index < headerAt ? 'above_header' : readDevice(record, columns);
    if (typeof device === 'string') {
      list.skipped.push({ line, text, reason: device });
    } else if (serials.has(serialKey(device.device_serial))) {
      list.skipped.push({ line, text, reason: 'repeated' });
    } else {
      serials.add(serialKey(device.device_serial));
      list.rows.push({ line, text, device });
    }
  }
  return list;
}

/** A chosen file's text. Null for a workbook, an archive, or more than a list of serials can be. */
export async function readListFile(blob: Blob): Promise<string | null> {
  const file = fromBlob(blob);
  // What is no table to the import may be a list here: a serial can begin with a brace.
  const isText = ['text', 'not_a_table'].includes(await kindOf(file));
  if (!isText || file.size > MAX_FILE_BYTES) return null;
  const pieces: string[] = [];
  for await (const lines of readLines(file)) pieces.push(lines.join('\n'));
  return pieces.join('\n');
}
