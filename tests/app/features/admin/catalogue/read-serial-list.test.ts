import { describe, expect, it } from 'vitest';
import {
  readListFile,
  readSerialList,
} from '../../../../../src/app/features/admin/catalogue/read-serial-list';
import { encode } from '../../../../logs/read';

const cellsOf = (csv: string) =>
  readSerialList(csv).rows.map(({ device }) => Object.values(device));
const skipsOf = (csv: string) => readSerialList(csv).skipped.map((one) => [one.line, one.reason]);

describe('a list of serials', () => {
  it.each([
    ['with no header', '007,FC-4,01\n008,FC-2'],
    ['with a header', 'device_serial,device_model,batch_number\n007,FC-4,01\n008,FC-2,\n'],
    ['in another order', 'Batch No.,Notes,Model,Serial Number\n01,x,FC-4,007\n,,FC-2,008'],
    ['with an Arabic header', 'الرقم التسلسلي،الطراز،الدفعة\n\u200f007،FC-4،01\n008،FC-2'],
    ['with a header twice', 'serial,model,batch\n007,FC-4,01\nmodel,serial\nFC-2,008'],
    ['with semicolons and CRLF', '007;FC-4;01\r\n008;FC-2;\r\n'],
    ['with tabs and CR', '007\tFC-4\t01\r008\tFC-2\r'],
    ['with a BOM and a sep line', '\ufeffsep=:\n007:FC-4:01\n008:FC-2'],
    ['padded and quoted', ' "007" , "FC-4" , 01 \n\n,,\n008 ,FC-2'],
    ['with formulas that keep zeros', '="007",FC-4,="01"\n"=""008""",FC-2'],
    ['with a note over two lines', '007,FC-4,01,"one\ntwo"\n008,FC-2'],
  ])('is read %s', (_, csv) => {
    expect(cellsOf(csv)).toEqual([
      ['007', 'FC-4', '01'],
      ['008', 'FC-2', ''],
    ]);
    expect(skipsOf(csv)).toEqual([]);
  });

  it('keeps the marks inside a cell', () => {
    expect(cellsOf('A,"FC-4, 7"" screen"')).toEqual([['A', 'FC-4, 7" screen', '']]);
    expect(cellsOf('A;FC-4, rev 2, EU;B')).toEqual([['A', 'FC-4, rev 2, EU', 'B']]);
    expect(cellsOf('A,"FC-4, ""Pro"" kit"')).toEqual([['A', 'FC-4, "Pro" kit', '']]);
  });

  it('joins the lines of a model, but never two serials in one cell', () => {
    const { rows, skipped } = readSerialList('"A\nB",FC-4\nC,"FC-4\nwith ammonia"');
    expect(rows.map(({ device }) => device.device_model)).toEqual(['FC-4 with ammonia']);
    expect(skipped).toMatchObject([{ line: 1, reason: 'broken_serial' }]);
  });

  it('gives each skipped line its number and reason, and loses no other', () => {
    const csv = [
      'Shipment 12,March',
      '',
      'serial,model',
      'A,FC-4',
      'B',
      ',FC-4',
      'C,"FC-4',
      'D,"FC-4"',
      'A,FC-2',
      '1.23457E+11,FC-4',
      'E,Mod\ufffdle',
    ].join('\n');
    expect(cellsOf(csv).map(([serial]) => serial)).toEqual(['A', 'D']);
    expect(skipsOf(csv)).toEqual([
      [1, 'above_header'],
      [5, 'no_model'],
      [6, 'no_serial'],
      [7, 'bad_quotes'],
      [9, 'repeated'],
      [10, 'rounded_serial'],
      [11, 'bad_encoding'],
    ]);
  });

  it('takes another spelling of a serial for a repeat', () => {
    expect(skipsOf('FC-02,FC-4\nfc-٠۲,FC-4')).toEqual([[2, 'repeated']]);
  });

  it('tells a header that lacks the serial from a device with a plain model name', () => {
    expect(skipsOf('model,batch\nFC-4,01')).toEqual([[2, 'no_serial_column']]);
    expect(cellsOf('A,Model,SN-batch')).toEqual([['A', 'Model', 'SN-batch']]);
  });

  it('is not cut at a mark or a space that stands within its cells', () => {
    expect(cellsOf('A,FC;4,01\nB,FC;2')).toEqual([
      ['A', 'FC;4', '01'],
      ['B', 'FC;2', ''],
    ]);
    expect(skipsOf('SN 001\nSN 002')).toEqual([
      [1, 'no_model'],
      [2, 'no_model'],
    ]);
  });
});

describe('a chosen file', () => {
  const list = 'الرقم التسلسلي,الطراز,الدفعة\n007,جهاز العنبر,الأولى';
  const textOf = (content: string | Uint8Array) => readListFile(new Blob([content]));

  it.each([
    ['UTF-8', list],
    ['UTF-16', Buffer.from(`\ufeff${list}`, 'utf16le')],
    ['Windows-1256', encode(list, 'windows-1256')],
  ])('is read in %s', async (_, content) => {
    expect(await textOf(content)).toBe(list);
  });

  it('is refused for its encoding, in UTF-16 with no mark', async () => {
    const content = Buffer.from(`${list}\n008,FC-4,01`, 'utf16le');
    await expect(textOf(content)).rejects.toMatchObject({ code: 'unknown_encoding' });
  });

  it('gives no text when it is a workbook', async () => {
    expect(await textOf('PK\x03\x04')).toBeNull();
  });
});

it('a header that names no model or serial column is blamed, and not the lines under it', () => {
  const reasons = (csv: string) => readSerialList(csv).skipped.map(({ reason }) => reason);
  expect(reasons('Serial,Product\nSN-1,FC-4')).toEqual(['no_model_column']);
  expect(reasons('Model,Code\nFC-4,SN-1')).toEqual(['no_serial_column']);
});
