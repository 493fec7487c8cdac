import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { LogError, type LogProblem } from '../../../src/server/logs/problems';
import { readLog } from '../../../src/server/logs/read-log';

const folder = mkdtempSync(join(tmpdir(), 'farm-logs-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(content: string | Uint8Array, timeZone?: string) {
  const path = join(folder, 'log.csv');
  writeFileSync(path, content);
  const problems: LogProblem[] = [];
  const readings = [];
  const options = { timeZone, now: Date.UTC(2027, 0, 1) };
  for await (const { at, values } of readLog(path, options, (found) => problems.push(found))) {
    readings.push({ time: new Date(at).toISOString(), ...values });
  }
  return {
    readings,
    problems: problems.map(({ line, lost, reason }) => `${line} ${lost}: ${reason}`),
  };
}

const T1 = '2026-03-01T06:30:00.000Z';
const T2 = '2026-03-01T06:31:00.000Z';
const PLAIN = `timestamp,temperature,co2\n${T1},24.5,1500\n${T2},-2.25,850\n`;
const READINGS = [
  { time: T1, temperature: 24.5, co2: 1500 },
  { time: T2, temperature: -2.25, co2: 850 },
];

describe('the same readings, saved another way', () => {
  it.each<[string, string | Uint8Array]>([
    ['a byte-order mark', `\ufeff${PLAIN}`],
    ['UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
    ['big-endian UTF-16 with no mark', Buffer.from(PLAIN, 'utf16le').swap16()],
    ['CRLF', PLAIN.replaceAll('\n', '\r\n')],
    ['CR', PLAIN.replaceAll('\n', '\r')],
    ['no last line end', PLAIN.trim()],
    ['blank lines', `\n${PLAIN.replaceAll('\n', '\n\n,,\n')}`],
    ['tabs', PLAIN.replaceAll(',', '\t')],
    ['a separator hint', `sep=;\n${PLAIN.replaceAll(',', ';')}`],
    [
      'semicolons and decimal commas',
      `timestamp;temperature;co2\n${T1};24,5;1.500\n${T2};-2,25;850,00`,
    ],
    ['quotes', `"timestamp", "temperature", "co2"\n"${T1}","24,5","1,500"\n"${T2}","-2,25","850"`],
    ['fixed decimals', `timestamp,temperature,co2\n${T1},24.500,1500.000\n${T2},-2.250,850.000`],
    ['Arabic digits', `timestamp,temperature,co2\n٢٠٢٦-٠٣-٠١T٠٦:٣٠Z,٢٤٫٥,١٥٠٠\n${T2},-٢٫٢٥,۸۵۰`],
    [
      'units, any order and any case',
      `CO₂ (ppm),Temperature (°C),TIMESTAMP\n1500,24.5 °C,${T1}\n850,-2.25,${T2}`,
    ],
    ['epoch times', PLAIN.replace(T1, '1772346600').replace(T2, '1772346660000')],
    ['offsets', PLAIN.replace(T1, '2026-03-01 08:30+0200').replace(T2, '2026/3/1 3:31:00 AM -03')],
  ])('are read from a file with %s', async (_, content) => {
    expect(await read(content)).toEqual({ readings: READINGS, problems: [] });
  });
});

describe('a value', () => {
  it('is absent when its cell is empty, and failed when the cell says so', async () => {
    const log = `timestamp,temperature,humidity,co2,ammonia\n${T1},,failed,NaN,null`;
    expect((await read(log)).readings).toStrictEqual([
      { time: T1, humidity: null, co2: null, ammonia: null },
    ]);
  });

  it('of 1,500 ppm of ammonia is 1.5 only where the file shows decimal commas', async () => {
    const header = 'timestamp;temperature;ammonia';
    expect((await read(`${header}\n${T1};24,5;1,500`)).readings[0]?.ammonia).toBe(1.5);
    expect(await read(`${header}\n${T1};24;1,500`)).toEqual({
      readings: [{ time: T1, temperature: 24 }],
      problems: ['2 value: ammonia "1,500" could be 1.5 or 1500'],
    });
  });
});

describe('what cannot be read', () => {
  it('is reported by its line, and costs nothing else', async () => {
    const lines = [
      'Barn log',
      'timestamp,temperature,co2,note',
      `${T1},24.5,1500,"two`,
      'lines"',
      `${T1},24,5,1500,x`,
      `${T1},"24.5,1500`,
      '2026-02-30T00:00:00Z,24.5,1500',
      '1970-01-01T00:00:00Z,24.5,1500',
      '2030-01-01T00:00:00Z,24.5,1500',
      `${T1},,`,
      `${T2},warm,850`,
    ];
    const { readings, problems } = await read(lines.join('\r\n'));
    expect(readings).toEqual([READINGS[0], { time: T2, co2: 850 }]);
    expect(problems).toEqual([
      '2 column: "note"',
      '1 line: it is above the header',
      '5 line: it has 5 cells, and the header has 4',
      '6 line: its quotes do not pair up',
      expect.stringMatching(/^7 line: .* is not a time/),
      expect.stringMatching(/^8 line: .* before the year 2000/),
      expect.stringMatching(/^9 line: .* in the future/),
      '10 line: it has no value',
      '11 value: temperature "warm" is not a number',
    ]);
  });

  it.each([
    ['', /is empty/],
    ['timestamp,co2\n', /no usable reading/],
    [`co2\n800`, /no timestamp column/],
    [`timestamp,temperature (°F)\n${T1},75`, /no line names a column/],
    [`timestamp,co2,CO2\n${T1},800,900`, /co2 twice/],
    ['timestamp,co2\n2026-03-01 06:30,800', /line 2, .* no time zone.*--timezone/],
    ['timestamp,co2\n01/03/2026 06:30,800', /line 2, .* the day or the month/],
    ['PK\x03\x04', /Save it as CSV/],
  ])('stops the file %j, naming the cause', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  it('never crashes the reader', async () => {
    const piece = fc.constantFrom(
      ...',;"\n\r\t\0.-٣',
      T1,
      '24',
      '2026-03-01 06:30',
      'co2',
      '9'.repeat(30),
    );
    const property = fc.asyncProperty(fc.array(piece, { size: 'medium' }), async (pieces) => {
      await read(`timestamp,co2\n${pieces.join('')}`, 'Africa/Cairo').catch((error) =>
        expect(error).toBeInstanceOf(LogError),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('times with no zone', () => {
  const inCairo = (times: string[]) =>
    read(`timestamp,co2\n${times.map((time) => `${time},800`).join('\n')}`, 'Africa/Cairo');

  it('follow the order of the rows through the hour that comes twice', async () => {
    const clock = ['22:30', '23:00', '23:30', '23:00', '23:30'].map((time) => `2026-10-29 ${time}`);
    clock.push('2026-10-30 00:00');
    const utc = ['19:30', '20:00', '20:30', '21:00', '21:30', '22:00'];
    const hoursOf = async (times: string[]) =>
      (await inCairo(times)).readings.map(({ time }) => time.slice(11, 16));
    expect(await hoursOf(clock)).toEqual(utc);
    expect(await hoursOf(clock.toReversed())).toEqual(utc.toReversed());
  });

  it('are skipped where the clocks jumped over them', async () => {
    expect(await inCairo(['2026-04-24 00:30', '2026-04-24 01:00'])).toEqual({
      readings: [{ time: '2026-04-23T22:00:00.000Z', co2: 800 }],
      problems: ['2 line: clocks in Africa/Cairo skipped "2026-04-24 00:30"'],
    });
  });
});
