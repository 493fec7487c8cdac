import { describe, expect, it } from 'vitest';
import { encode, read, workbook } from './read';

const T1 = '2026-03-14T06:30:00.000Z';
const T2 = '2026-03-14T18:00:00.000Z';
const PLAIN = `timestamp,temperature,co2\n${T1},24.5,1500\n${T2},-2.25,850\n`;
const READINGS = [
  { time: T1, temperature: 24.5, co2: 1500 },
  { time: T2, temperature: -2.25, co2: 850 },
];
const CAIRO = { timeZone: 'Africa/Cairo' };
/** 14 March 2026 as a spreadsheet counts it, and the two times on Cairo's clock. */
const [DAY, MORNING, EVENING] = [46_095, 8.5 / 24, 20 / 24];

describe('the same readings, saved another way', () => {
  it.each<[string, string | Uint8Array]>([
    ['a byte-order mark', `\ufeff${PLAIN}`],
    ['UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
    ['big-endian UTF-16 with no mark', Buffer.from(PLAIN, 'utf16le').swap16()],
    ['CRLF', PLAIN.replaceAll('\n', '\r\n')],
    ['CR', PLAIN.replaceAll('\n', '\r')],
    ['no last line end', PLAIN.trim()],
    ['NULs after a power cut', PLAIN + '\0'.repeat(500)],
    ['blank lines', `\n${PLAIN.replaceAll('\n', '\n\n,,\n')}`],
    ['tabs', PLAIN.replaceAll(',', '\t')],
    ['a separator hint', `sep=;\n${PLAIN.replaceAll(',', ';')}`],
    ['decimal commas', `timestamp;temperature;co2\n${T1};24,5;1.500\n${T2};-2,25;850,00`],
    ['quotes', `"timestamp", "temperature", "co2"\n"${T1}","24,5","1,500"\n"${T2}","-2,25","850"`],
    ['fixed decimals', `timestamp,temperature,co2\n${T1},24.500,1500.000\n${T2},-2.250,850.000`],
    ['Arabic digits', `timestamp,temperature,co2\n٢٠٢٦-٠٣-١٤T٠٦:٣٠Z,٢٤٫٥,١٥٠٠\n${T2},-٢٫٢٥,۸۵۰`],
    ['units in the cells', `CO₂,Temp,TIME\n1500 ppm,76.1 °F,${T1}\n850ppm,-2.25℃,${T2}`],
    ['a row of units', `Time,Temp,CO2\n,°F,%\n${T1},76.1,0.15\n${T2},27.95,0.085`],
    [
      'its zone in the header',
      'Time (UTC+3),Temp,CO2\n2026-03-14 09:30,24.5,1500\n2026-03-14 21:00,-2.25,850',
    ],
    [
      'Arabic in Windows-1256',
      encode(
        'التاريخ;الوقت;درجة الحرارة;ثاني أكسيد الكربون\n14/03/2026;08:30 ص;24.5;1500\n14/03/2026;08:00 م;-2.25;850',
        'windows-1256',
      ),
    ],
    [
      'French in Windows-1252',
      encode(
        'Date;Heure;Température [°C];CO2\n14 mars 2026;08h30;24,5;1\xa0500\n14 mars 2026;20h00;-2,25;850',
        'windows-1252',
      ),
    ],
    [
      'a row for each metric',
      `time,metric,value,unit\n${T1},temp,76.1,°F\n${T1},co2,1500,ppm\n${T2},temp,27.95,°F\n${T2},co2,850,ppm`,
    ],
    [
      'a workbook',
      workbook({
        About: [['Logger', 'RC-5']],
        Data: [
          [],
          [null, 'Time', 'Temp', 'CO2'],
          [null, [DAY + MORNING, 'dateTime'], 24.500000000000004, 1500],
          [null, [DAY + EVENING, 'dateTime'], -2.25, '850'],
        ],
      }),
    ],
    [
      'a workbook that counts from 1904, with two time columns',
      workbook(
        {
          Data: [
            ['Date', 'Time', 'Temp', 'CO2 (%)'],
            [[DAY - 1462, 'date'], [MORNING, 'clock'], 24.5, [0.0015, 'percent']],
            [[DAY - 1462, 'date'], [EVENING, 'clock'], -2.25, 0.085],
          ],
        },
        { from1904: true },
      ),
    ],
  ])('are read from a file with %s', async (_, content) => {
    expect(await read(content, CAIRO)).toEqual({
      readings: READINGS,
      problems: [],
      questions: [],
      unused: [],
    });
  });

  it.each([
    ['1773469800', '1773511200000'],
    ['1773469800000000', '1773511200000000000'],
    ['2026-03-14 08:30+0200', '2026/3/14 3:00:00 PM -03'],
    ['2026-03-14 06:30:00 UTC', '2026-03-14 19:00:00 CET'],
    ['14.03.2026 08:30:00', '14.03.2026 20.00.00'],
    ['3/14/26 8:30 a.m.', '3/14/26 8:00\u202fPM'],
    ['14-Mar-26 08:30', '"March 14th, 2026 at 8:00 pm"'],
    [
      '"Sat, 14 Mar 2026 06:30:00 GMT"',
      'Sat Mar 14 2026 20:00:00 GMT+0200 (Eastern European Time)',
    ],
    ['Sat Mar 14 08:30:00 2026', '20:00 14 März 2026'],
    ['١٤ مارس ٢٠٢٦ ٨:٣٠ ص', '14 آذار 2026، 8:00 م'],
    ['20260314083000', '20260314T180000Z'],
    ['46095.35417', '46095.8333333333'],
  ])('are read with times such as %s and %s', async (first, second) => {
    const { readings } = await read(PLAIN.replace(T1, first).replace(T2, second), CAIRO);
    expect(readings).toEqual(READINGS);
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
    expect(await read(`${header}\n${T1};24;1,500`)).toMatchObject({
      readings: [{ time: T1, temperature: 24 }],
      problems: ['2 value unclear_number'],
    });
  });
});

it('reports each line that cannot be read, which costs nothing else', async () => {
  const lines = [
    'Barn temperature log',
    'timestamp,temperature,co2,note',
    `${T1},24.5,1500,"two`,
    'lines"',
    `${T1},24,5,1500,x`,
    `${T1},"24.5,1500`,
    '2026-02-30T00:00:00Z,24.5,1500',
    '1970-01-01T00:00:00Z,24.5,1500',
    '2030-01-01T00:00:00Z,24.5,1500',
    `${T1},,`,
    'timestamp,temperature,co2,note',
    `${T2},warm,850`,
    'Average,24.5,1175',
  ];
  expect(await read(lines.join('\r\n'))).toEqual({
    readings: [READINGS[0], { time: T2, co2: 850 }],
    questions: [],
    unused: ['note'],
    problems: [
      '1 line above_header',
      '5 line too_many_cells',
      '6 line broken_quotes',
      '7 line not_a_time',
      '8 line too_early',
      '9 line in_future',
      '10 line no_value',
      '11 line repeated_header',
      '12 value not_a_number',
      '13 line not_a_time',
    ],
  });
});

describe('times with no zone', () => {
  const inCairo = (times: string[]) =>
    read(`timestamp,co2\n${times.map((time) => `${time},800`).join('\n')}`, CAIRO);

  it('follow the order of the rows through the hour that comes twice', async () => {
    const clock = ['22:30', '23:00', '23:30', '23:00', '23:30'].map((time) => `2026-10-29 ${time}`);
    clock.push('2026-10-30 00:00');
    const utc = ['19:30', '20:00', '20:30', '21:00', '21:30', '22:00'];
    const hoursOf = async (times: string[]) =>
      (await inCairo(times)).readings.map(({ time }) => time.slice(11, 16));
    expect(await hoursOf(clock)).toEqual(utc);
    expect(await hoursOf(clock.toReversed())).toEqual(utc.toReversed());
    expect(await hoursOf(clock.slice(0, -1).toReversed())).toEqual(utc.slice(0, -1).toReversed());
  });

  it('are skipped where the clocks jumped over them', async () => {
    expect(await inCairo(['2026-04-24 00:30', '2026-04-24 01:00'])).toMatchObject({
      readings: [{ time: '2026-04-23T22:00:00.000Z', co2: 800 }],
      problems: ['2 line skipped_by_clocks'],
    });
  });
});

it('reads UTF-8 whose first Arabic word stands far down', async () => {
  const { readings } = await read(`timestamp,co2\n${`${T1},800\n`.repeat(7000)}${T2},فشل`);
  expect(readings.at(-1)).toMatchObject({ co2: null });
});

it('reads UTF-8 whose only letter beyond ASCII is its unit', async () => {
  const header = 'Date and time of the reading,Temperature in the house (℉)';
  expect((await read(`${header}\n${T1},41`)).readings).toMatchObject([{ temperature: 5 }]);
});
