import { strToU8, zipSync } from 'fflate';
import type { LogChoices } from '../../src/logs/columns/choices';
import { fromBlob } from '../../src/logs/files/log-file';
import { planLog } from '../../src/logs/plan-log';
import { readLog } from '../../src/logs/read-log';

export const plan = (content: string | Uint8Array, choices: LogChoices = {}) =>
  planLog(fromBlob(new Blob([content])), choices, { now: Date.UTC(2027, 0, 1) });

/** All that a file gives. While a question is open, that is no reading. */
export async function read(content: string | Uint8Array, choices: LogChoices = {}) {
  const planned = await plan(content, choices);
  const { questions, unusedColumns: unused } = planned;
  const problems: string[] = [];
  const readings = [];
  const batches = readLog(planned, ({ line, lost, code }) =>
    problems.push(`${line} ${lost} ${code}`),
  );
  for await (const batch of questions.length === 0 ? batches : []) {
    for (const { at, values, sensors } of batch)
      readings.push({ time: new Date(at).toISOString(), ...values, ...(sensors && { sensors }) });
  }
  return { readings, problems, questions, unused };
}

/** Text in a Windows code page, which Node can only decode. */
export function encode(text: string, encoding: string) {
  const table = new TextDecoder(encoding).decode(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
  );
  return Uint8Array.from(text, (letter) => table.indexOf(letter));
}

const STYLES = { dateTime: 1, date: 2, clock: 3, percent: 4 };

type Cell = string | number | null | [number, keyof typeof STYLES];

/** An xlsx file with these sheets, laid out as Excel does. */
export function workbook(sheets: Record<string, Cell[][]>, { from1904 = false } = {}) {
  const strings: string[] = [];
  const cellXml = (cell: Cell, reference: string) => {
    if (cell === null) return '';
    if (typeof cell === 'string')
      return `<c r="${reference}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    const [value, style] = Array.isArray(cell) ? [cell[0], STYLES[cell[1]]] : [cell, 0];
    return `<c r="${reference}" s="${style}"><v>${value}</v></c>`;
  };
  const rowXml = (cells: Cell[], line: number) =>
    `<row r="${line}">${cells.map((cell, at) => cellXml(cell, `${'ABCDEFGH'[at]}${line}`)).join('')}</row>`;
  const names = Object.keys(sheets);
  const parts = {
    ...Object.fromEntries(
      Object.values(sheets).map((rows, at) => [
        `xl/worksheets/sheet${at}.xml`,
        `<worksheet><sheetData>${rows.map((cells, row) => rowXml(cells, row + 1)).join('')}</sheetData></worksheet>`,
      ]),
    ),
    'xl/workbook.xml': `<workbook xmlns:r="r"><workbookPr date1904="${from1904}"/><sheets>${names.map((name, at) => `<sheet name="${name}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => `<Relationship Id="r${at}" Target="worksheets/sheet${at}.xml"/>`).join('')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d/m/yy\\ h:mm"/></numFmts><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs>${[0, 164, 14, 21, 9].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
  };
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])),
  );
}
