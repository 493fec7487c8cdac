import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { LogError } from '../../src/logs/files/problems';
import { planLog } from '../../src/logs/plan-log';
import { plan, read, workbook } from './read';

const TIME = '2026-03-01T06:30:00Z';
const BOOK = workbook({
  Data: [
    ['time', 'co2'],
    [[46_095.5, 'dateTime'], 800],
  ],
});
const SHEET = 'xl/worksheets/sheet0.xml';
const withSheet = (xml: Uint8Array, level: 0 | 1 = 1) =>
  zipSync({ ...unzipSync(BOOK), [SHEET]: xml }, { level });
const bomb = withSheet(new Uint8Array(20_000_000).fill(32));

/** The same zip, with a directory that says its sheet is small. */
function understated(zip: Uint8Array) {
  const copy = Buffer.from(zip);
  copy.writeUInt32LE(1000, copy.lastIndexOf(SHEET) - 46 + 24);
  return copy;
}

describe('a file is refused, with its cause,', () => {
  it.each<[string, string, string | Uint8Array]>([
    ['empty', 'when it is blank', ' \n\n'],
    ['header_only', 'when the logger had nothing to export', 'timestamp,temperature\n'],
    ['not_a_table', 'when it is a PDF', '%PDF-1.7'],
    [
      'unknown_encoding',
      'when it is UTF-32',
      Buffer.from(Uint32Array.from('\ufefftime,co2', (letter) => letter.charCodeAt(0)).buffer),
    ],
    [
      'unknown_encoding',
      'when it is Arabic UTF-16 with no mark',
      Buffer.from(`الوقت,الحرارة\n${TIME},24`, 'utf16le'),
    ],
    ['old_workbook', 'when it is an xls', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
    ['archive', 'when it is a zip of logs', zipSync({ 'log.csv': strToU8('time,co2') })],
    ['damaged_workbook', 'when it is cut short', BOOK.slice(0, -30)],
    ['unpacks_too_large', 'when it is a zip bomb', bomb],
    ['unpacks_too_large', 'when it is a zip bomb that lies of its size', understated(bomb)],
    ['line_too_long', 'when a tag never ends', withSheet(strToU8(`<a b="${'x'.repeat(2e6)}`), 0)],
    ['too_many_rows', 'when a row lies far down', withSheet(strToU8('<row r="9999999"/>'))],
    [
      'too_many_columns',
      'when a cell lies far out',
      withSheet(strToU8('<row><c r="XFD1"><v>1</v></c></row>')),
    ],
    ['too_many_columns', 'when a line has 2,000 cells', 'a,'.repeat(2000)],
    ['line_too_long', 'when it has no line end', 'a'.repeat(200_000)],
  ])('as %s %s', async (code, _, content) => {
    await expect(plan(content)).rejects.toMatchObject({ code });
  });

  it('before any of it is read, when it is over 500 MB', async () => {
    const file = { size: 500_000_001, read: () => expect.unreachable() };
    await expect(planLog(file, {}, { now: 0 })).rejects.toMatchObject({ code: 'too_large' });
  });

  it('when what a person named is not in it, saying what is', async () => {
    const log = `house,time,co2\nA,${TIME},800`;
    await expect(plan(log, { where: { house: 'B' } })).rejects.toMatchObject({
      code: 'no_matching_row',
      found: ['A'],
    });
    await expect(plan(log, { metrics: { co2: 'gas' } })).rejects.toMatchObject({
      code: 'unknown_column',
      asked: 'gas',
    });
  });
});

it('does not take a workbook with no shared text or styles for a damaged one', async () => {
  const row = (...cells: string[]) =>
    `<row>${cells.map((text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`).join('')}</row>`;
  const book = withSheet(
    strToU8(`<sheetData>${row('time', 'co2')}${row(TIME, '800')}</sheetData>`),
  );
  const parts = unzipSync(book, { filter: ({ name }) => !/sharedStrings|styles/.test(name) });
  expect((await read(zipSync(parts))).readings).toMatchObject([{ co2: 800 }]);
});

describe('the reader gives readings or a refusal, and never crashes,', () => {
  async function survives(content: string | Uint8Array) {
    const choices = { timeZone: 'Africa/Cairo', dateOrder: 'dmy' } as const;
    const result = await read(content, choices).catch((error) => {
      expect(error).toBeInstanceOf(LogError);
    });
    for (const { time: _, ...values } of result?.readings ?? []) {
      expect(Object.values(values).every((value) => value === null || Number.isFinite(value))).toBe(
        true,
      );
    }
  }
  const fuzz = (input: fc.Arbitrary<string | Uint8Array>) =>
    fc.assert(fc.asyncProperty(input, survives), { seed: 1, numRuns: 300 });
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const damage = (bytes: Uint8Array, changes: [number, number][]) => {
    const copy = bytes.slice();
    for (const [place, byte] of changes) copy[place % copy.length] = byte;
    return copy;
  };

  it('on any mix of what logs are made of', () => {
    const header = fc.constantFrom(
      '',
      'time,co2\n',
      'date;time;name;value\n',
      'Time (UTC+99),°F\n',
    );
    const piece = fc.constantFrom(
      ...',,,;;"\n\n\n\r\t\0.-:/ ٣م',
      ...[TIME, '24', '1e999', '01/03/26', '06:30', '0000-01-01', '9999-12-31', 'Mar', '46095.5'],
      ...['co2', 'temp', 'constructor', '__proto__', '9'.repeat(19)],
    );
    const text = fc.tuple(header, fc.array(piece, { size: 'medium' }));
    return fuzz(text.map(([first, pieces]) => first + pieces.join('')));
  });

  it('on random bytes', () => fuzz(fc.uint8Array({ size: 'medium' })));

  it('on a damaged zip', () => fuzz(edits.map((changes) => damage(BOOK, changes))));

  it('on damaged XML in a whole zip', () => {
    const parts = unzipSync(BOOK);
    const input = fc.tuple(fc.constantFrom(...Object.keys(parts)), edits);
    return fuzz(
      input.map(([path, changes]) =>
        zipSync({ ...parts, [path]: damage(parts[path], changes) }, { level: 0 }),
      ),
    );
  });
});
