/**
 * Our own, over fflate and saxen, because a sheet must stream in a browser too. read-excel-file
 * holds every row, and fails on a million; ExcelJS streams only in Node.
 */
import { decode } from 'saxen';
import { LIMITS, type LogFile, MEGABYTE, type Row, type Sheet } from './log-file';
import { LogError } from './problems';
import { type NumberFormat, numberFormat, readSheetRows } from './sheet-rows';
import { type Attributes, readXml } from './xml';
import { listZip, unpack } from './zip';

type Pieces = AsyncIterable<Uint8Array>;

/** All but the sheets is held in memory. A million times written as text take some 40 MB. */
const MAX_HELD_PART_BYTES = 100 * MEGABYTE;
const MAX_SHEETS = 200;
const MAX_FORMAT_LENGTH = 255;

/** The attributes of each element with one of these names, in order. */
async function listElements(pieces: Pieces, names: string[]): Promise<Attributes[]> {
  const found: Attributes[] = [];
  await readXml(pieces, {
    open(element, attributes) {
      if (names.includes(element)) found.push({ ...attributes(), element });
      if (found.length > LIMITS.rows / 10) throw new LogError('unpacks_too_large');
    },
  });
  return found;
}

async function readStrings(pieces: Pieces): Promise<string[]> {
  const strings: string[] = [];
  let runs = '';
  await readXml(pieces, {
    close(name, text) {
      if (name === 't') runs += text;
      if (name !== 'si') return;
      strings.push(runs);
      runs = '';
    },
  });
  return strings;
}

async function readFormats(pieces: Pieces, from1904: boolean): Promise<NumberFormat[]> {
  const elements = await listElements(pieces, ['numFmt', 'cellXfs', 'xf']);
  const start = elements.findIndex(({ element }) => element === 'cellXfs');
  const codes = new Map<string | undefined, string>();
  for (const { numFmtId, formatCode } of elements.slice(0, start)) {
    if (formatCode) codes.set(numFmtId, decode(formatCode.slice(0, MAX_FORMAT_LENGTH)));
  }
  return elements
    .slice(start + 1)
    .map(({ numFmtId }) => numberFormat(Number(numFmtId), codes.get(numFmtId), from1904));
}

/** Whatever the zip's or the XML's reader trips over is damage in the file. */
function asDamage(error: unknown): never {
  const isOfTheFile = error instanceof Error && !(error instanceof DOMException);
  throw isOfTheFile && !(error instanceof LogError) ? new LogError('damaged_workbook') : error;
}

async function listSheets(file: LogFile): Promise<Sheet[]> {
  const entries = await listZip(file);
  if (!entries.has('xl/workbook.xml')) throw new LogError('archive');
  const entryAt = (path: string) =>
    entries.get(path.startsWith('/') ? path.slice(1) : `xl/${path}`);
  async function* part(path: string, maxBytes = MAX_HELD_PART_BYTES): Pieces {
    const entry = entryAt(path);
    if (entry && entry.bytes > maxBytes) throw new LogError('unpacks_too_large');
    if (entry) yield* unpack(file, entry);
  }

  const book = await listElements(part('workbook.xml'), ['sheet', 'workbookPr']);
  const links = await listElements(part('_rels/workbook.xml.rels'), ['Relationship']);
  const pathOf = (type: string): string =>
    links.find(({ Type }) => Type?.endsWith(`/${type}`))?.Target ?? `${type}.xml`;
  const from1904 = book.some(({ date1904 }) => date1904 === '1' || date1904 === 'true');
  // Writers that stream put the text in the cells, and may leave both of these out.
  const [strings, styles] = [pathOf('sharedStrings'), pathOf('styles')];
  const shared = {
    strings: entryAt(strings) ? await readStrings(part(strings)) : [],
    formats: entryAt(styles) ? await readFormats(part(styles), from1904) : [],
  };

  const sheets = book.filter(({ element }) => element === 'sheet');
  if (sheets.length > MAX_SHEETS) throw new LogError('unpacks_too_large');
  return sheets.map((sheet) => {
    const id = Object.entries(sheet).find(([key]) => key.endsWith(':id'))?.[1];
    const path = links.find(({ Id }) => Id === id)?.Target ?? '';
    async function* rows(): AsyncGenerator<Row[]> {
      try {
        yield* readSheetRows(part(path, LIMITS.unpackedBytes), shared);
      } catch (error) {
        asDamage(error);
      }
    }
    return { name: decode(sheet.name ?? ''), rows };
  });
}

/** The sheets of an xlsx file. Each is read as it unpacks, and never held whole. */
export function openWorkbook(file: LogFile): Promise<Sheet[]> {
  return listSheets(file).catch(asDamage);
}
