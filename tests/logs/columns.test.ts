import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { LogChoices } from '../../src/logs/columns/choices';
import { read } from './read';

const UTC = { timeZone: 'UTC' };
const T1 = '2026-03-14T06:00:00.000Z';
const sample = (name: string) => readFileSync(new URL(`samples/${name}`, import.meta.url));

describe('a made-up file in the form of', () => {
  it.each([
    ['campbell-daily.dat', '14T00:00', '15T00:00'],
    ['campbell-hourly.dat', '14T06:00', '14T07:00'],
    ['bare-units.csv', '14T06:00', '14T06:10'],
    ['tinytag.csv', '14T06:00', '14T06:10'],
    ['row-names.csv', '14T06:00', '14T06:10'],
    ['kestrel.csv', '14T06:00', '14T06:10'],
    ['comma-in-time.csv', '14T06:00', '14T06:10', '15T06:10'],
    ['slash-in-time.xls', '14T06:00', '14T06:10', '15T06:10'],
  ])('%s is read with no question', async (name, ...times) => {
    const { readings, questions } = await read(sample(name), UTC);
    expect(questions).toEqual([]);
    expect(readings).toEqual(
      times.map((time, row) => ({
        time: `2026-03-${time}:00.000Z`,
        ...(row === 0 ? { temperature: 20, humidity: 50 } : { temperature: 25, humidity: 51 }),
        ...(name === 'row-names.csv' && { co2: 900 + 10 * row }),
      })),
    );
  });
});

it.each([
  ['a time of day', 'Date,Temp,Time of max\n2026-03-14,20,15:41\n2026-03-15,25,14:02'],
  [
    'a whole time',
    'Date,Temp,Max time\n2026-03-14,20,2026-03-14 15:41\n2026-03-15,25,2026-03-15 14:02',
  ],
])("does not date a day's row by %s of its maximum", async (_, content) => {
  expect((await read(content, UTC)).readings[0]?.time).toBe('2026-03-14T00:00:00.000Z');
});

describe('20 °C and 50 %, then 25 °C and 51 %, are read from', () => {
  const [first, second] = ['2026-03-14 06:00', '2026-03-14 06:10'];
  it.each([
    [
      'pairs of a value and its unit',
      'Time,Value,Unit,Value,Unit',
      `${first},50,%RH,68,DEGREE F`,
      `${second},51,%RH,77,DEGREE F`,
    ],
    [
      'numbered pairs',
      'Time,Ch1_Value,Ch1_Unit,Ch2_Value,Ch2_unit',
      `${first},50,%RH,20,C`,
      `${second},51,%RH,25,C`,
    ],
    ['a scale that is switched', 'Time,Temp,Unit,RH', `${first},20,C,50`, `${second},77,F,51`],
    [
      'a unit before its value',
      'Time,No,Unit,Value,RH',
      `${first},1,F,68,50`,
      `${second},2,F,77,51`,
    ],
    [
      'a letter beside a humidity',
      'Time,t (s),T_SHT31,RH_SHT31',
      `${first},0,20,50`,
      `${second},60,25,51`,
    ],
    [
      'values apart from their signs',
      'Time,Temp,RH',
      `${first},+ 20.0,+ 50.0`,
      `${second},+ 25.0,+ 51.0`,
    ],
    [
      'Chinese dates',
      '时间,温度(℃),湿度(%RH)',
      '2026年3月14日 06:00,20,50',
      '2026年3月14日06:10,25,51',
    ],
    ['seconds after a tick', 'Time,Temp,RH', `${first}'00,20,50`, `${second}'00,25,51`],
  ])('%s', async (_, ...lines) => {
    expect((await read(lines.join('\n'), UTC)).readings).toEqual([
      { time: T1, temperature: 20, humidity: 50 },
      { time: '2026-03-14T06:10:00.000Z', temperature: 25, humidity: 51 },
    ]);
  });
});

it('leaves out, and reports, a value whose unit has become that of another quantity', async () => {
  const content =
    'Time,Value,Unit,Value,Unit\n2026-03-14 06:00,50,%RH,20,C\n2026-03-14 06:10,51,%RH,45,dB';
  const { readings, problems } = await read(content, UTC);
  expect(readings[1]).not.toHaveProperty('temperature');
  expect(problems).toEqual(['3 value not_a_number']);
});

describe('a column that a person names is obeyed', () => {
  it.each<[string, string | Buffer, LogChoices, object]>([
    [
      'by the top cell of its header',
      sample('campbell-hourly.dat'),
      { time: 'TIMESTAMP', metrics: { temperature: 'AirTC_Max', humidity: 'RH' } },
      { time: T1, temperature: 21, humidity: 50 },
    ],
    [
      'though it is the time of a maximum',
      sample('campbell-hourly.dat'),
      { time: 'AirTC_TMx' },
      { time: '2026-03-14T05:41:00.000Z' },
    ],
    [
      'by a lower cell',
      sample('bare-units.csv'),
      { metrics: { humidity: 'ch1' } },
      { humidity: 20 },
    ],
    [
      'as the second of two clocks',
      'Date,Start,End,Temp\n2026-03-14,05:00,06:00,20',
      { time: 'End' },
      { time: T1 },
    ],
    [
      'though its fractions could be times of day',
      '2026-03-14,0.5\n2026-03-15,0.6',
      { metrics: { ammonia: '#2' } },
      { time: '2026-03-14T00:00:00.000Z', ammonia: 0.5 },
    ],
  ])('%s', async (_, content, choices, first) => {
    expect((await read(content, { ...UTC, ...choices })).readings[0]).toMatchObject(first);
  });
});

describe('several probes', () => {
  it.each([
    ['Temp 1 (°C),Temp 2 (°C)', 'Temp 1', 'Temp 2'],
    ['temperature,temperature2', 'temperature', 'temperature2'],
    ['Front temp,Far end temp', 'Front temp', 'Far end temp'],
    ['T1 °C,T2 °C,T1 °F,T2 °F', 'T1', 'T2'],
    ['DHT22 temp,SHT31 temp,Average temp', 'DHT22 temp', 'SHT31 temp'],
    ['حرارة الأمام,حرارة الخلف', 'حرارة الأمام', 'حرارة الخلف'],
  ])('are all read from %s', async (names, first, second) => {
    const cells = [20, 21, 68, 70].slice(0, names.split(',').length);
    const sensors = { [first]: { temperature: 20 }, [second]: { temperature: 21 } };
    expect((await read(`time,RH,${names}\n${T1},50,${cells}`)).readings).toEqual([
      { time: T1, humidity: 50, sensors },
    ]);
  });

  it('are all read from a row each, whatever their names', async () => {
    const { readings } = await read(`time,probe,temp\n${T1},a,20\n${T1},__proto__,21`);
    expect(readings.map(({ sensors }) => Object.entries(sensors ?? {}))).toEqual([
      [
        ['a', { temperature: 20 }],
        ['__proto__', { temperature: 21 }],
      ],
    ]);
  });

  it('cannot all be the history of one sensor', async () => {
    const { questions } = await read(`time,Temp 1,Temp 2\n${T1},20,21`, { sensor: 'north' });
    expect(questions).toMatchObject([{ code: 'metric_column', options: ['Temp 1', 'Temp 2'] }]);
  });

  it('are asked about where one looks like Fahrenheit', async () => {
    const { questions } = await read(`time,Temp 1,Temp 2\n${T1},20,70`);
    expect(questions).toEqual([{ code: 'temperature_unit', column: 'Temp 2' }]);
  });
});

describe('humidity', () => {
  const valuesOf = async (name: string, cells: unknown[]) => {
    const { readings } = await read(
      `time,temp,${name}\n${cells.map((cell) => `${T1},20,${cell}`).join('\n')}`,
    );
    return readings.map(({ humidity }) => humidity);
  };

  it.each(['humidity', 'RH (%)', 'Humidity (ratio)'])(
    'is a ratio where %s never passes 1',
    async (name) => {
      expect(await valuesOf(name, [0.55, 0.612, 1, 0, -999])).toEqual([55, 61.2, 100, 0, -999]);
    },
  );

  it('is no ratio where the rest of the file shows percentages, or the cells say so', async () => {
    const lateProof = [...Array(1200).fill(0.5), ...Array(300).fill(55)];
    expect((await valuesOf('RH', lateProof))[0]).toBe(0.5);
    expect(await valuesOf('RH', ['0.5 %', '0.6 %'])).toEqual([0.5, 0.6]);
  });

  it("is not taken from water by weight, or from a fan's percentage", async () => {
    expect(await valuesOf('HumidityRatio', [0.0047])).toEqual([undefined]);
    expect(await valuesOf('Fan (%)', [60])).toEqual([undefined]);
  });
});
