import { describe, expect, it } from 'vitest';
import type { LogChoices } from '../../src/logs/columns/choices';
import { read, workbook } from './read';

const UTC = { timeZone: 'UTC' };
const [T1, T2, T3] = ['06:30', '06:31', '06:32'].map((clock) => `2026-03-01T${clock}:00.000Z`);
const sheet = (co2: number) => [
  ['time', 'co2'],
  [T1, co2],
];

describe('the reader asks, and never guesses,', () => {
  it.each<[string, string | Uint8Array, object, LogChoices, object]>([
    [
      'the zone',
      'time,co2\n2026-03-01 08:30,800',
      { code: 'time_zone', line: 2 },
      { timeZone: 'Africa/Cairo' },
      { time: T1 },
    ],
    [
      'a zone that has lost its sign',
      'Time GMT 02:00,co2\n2026-03-01 08:30,800',
      { code: 'time_zone' },
      { timeZone: 'Africa/Cairo' },
      { time: T1 },
    ],
    [
      'the order of day and month',
      'time,co2\n03/01/2026 06:30 UTC,800',
      { code: 'date_order' },
      { dateOrder: 'mdy' },
      { time: T1 },
    ],
    [
      'which of two houses',
      `time,House 1 temp,House 2 temp\n${T1},20,21`,
      { code: 'metric_column', options: ['House 1 temp', 'House 2 temp'] },
      { metrics: { temperature: 'house 2 temp' } },
      { temperature: 21 },
    ],
    [
      'whether two temperatures are probes of the air',
      `time,Supply temp,Return temp\n${T1},20,21`,
      { code: 'metric_column' },
      { metrics: { temperature: ['Supply temp', 'Return temp'] } },
      { sensors: { 'Supply temp': { temperature: 20 }, 'Return temp': { temperature: 21 } } },
    ],
    [
      'which gas a channel in ppm measures',
      `time,ch1 (°C),ch2 (ppm)\n${T1},20,15`,
      { code: 'metric_column', metric: 'co2', options: ['ch2 (ppm)'] },
      { metrics: { ammonia: 'ch2' } },
      { temperature: 20, ammonia: 15 },
    ],
    [
      'which device, where a sensor may be one',
      `sensor,time,co2\na,${T1},800\nb,${T1},900`,
      { code: 'source', column: 'sensor' },
      { where: { sensor: 'b' } },
      { co2: 900 },
    ],
    [
      'which of two columns of one name',
      `time,co2,co2\n${T1},800,900`,
      { options: ['co2 #2', 'co2 #3'] },
      { metrics: { co2: '#3' } },
      { co2: 900 },
    ],
    [
      'what numbered fields hold',
      'created_at,entry_id,field1\n2026-03-01 06:30:00 UTC,7,21',
      { code: 'any_metric' },
      { metrics: { temperature: 'field1' } },
      { time: T1, temperature: 21 },
    ],
    [
      'what a file with no header holds',
      `${T1},21,60`,
      { code: 'any_metric', options: ['#2', '#3'] },
      { metrics: { humidity: '#3' } },
      { humidity: 60 },
    ],
    [
      'which of two times',
      `Start time,End time,co2\n${T1},${T2},800`,
      { code: 'time_column' },
      { time: 'End time' },
      { time: T2 },
    ],
    [
      'the scale of values that look like Fahrenheit',
      `time,temp\n${T1},77`,
      { code: 'temperature_unit' },
      { units: { temperature: 'F' } },
      { temperature: 25 },
    ],
    [
      'which device, where a column is named so',
      `Device ID,time,co2\na,${T1},800\nb,${T2},900`,
      { code: 'source', column: 'Device ID' },
      { where: { 'device id': 'b' } },
      { co2: 900 },
    ],
    [
      'which device, where only the times show that there are two',
      `fan,tag,time,co2\non,x,${T1},800\non,y,${T1},900\noff,x,${T2},810\noff,y,${T2},910`,
      { code: 'source', column: 'tag', options: ['x', 'y'] },
      { where: { tag: 'y' } },
      { co2: 900 },
    ],
    [
      'which of two entities',
      `entity_id,state,last_changed\nsensor.barn_temperature,20,${T1}\nsensor.barn_battery,99,${T1}\nsensor.office_temperature,21,${T1}`,
      { options: ['sensor.barn_temperature', 'sensor.office_temperature'] },
      { metrics: { temperature: 'sensor.office_temperature' } },
      { temperature: 21 },
    ],
    [
      'which sheet',
      workbook({ North: sheet(800), South: sheet(900) }),
      { column: 'sheet', options: ['North', 'South'] },
      { where: { sheet: 'South' } },
      { co2: 900 },
    ],
  ])('%s', async (_, content, question, answer, first) => {
    expect((await read(content)).questions).toMatchObject([question]);
    expect((await read(content, answer)).readings[0]).toMatchObject(first);
  });
});

describe('the order of day and month', () => {
  const log = (dates: string[], name = 'time') =>
    `${name},co2\n${dates.map((date) => `${date} 06:30,800`).join('\n')}`;
  const firstOf = async (content: string) => (await read(content, UTC)).readings[0]?.time;

  it('is taken from the whole file, or from the header', async () => {
    expect(await firstOf(log([...Array(3000).fill('03/01/2026'), '03/13/2026']))).toBe(T1);
    expect(await firstOf(log(['01/03/2026'], 'Time(DD/MM/YYYY H:mm)'))).toBe(T1);
  });

  it('is year first where only the last number moves', async () => {
    expect(await firstOf(log(['26/03/01', '26/03/02']))).toBe(T1);
  });

  it('is asked where the file has both', async () => {
    const { questions } = await read(log(['13/01/2026', '01/14/2026']), UTC);
    expect(questions).toMatchObject([{ code: 'date_order' }]);
  });

  it('is not taken from a person whom the file proves wrong', async () => {
    const { questions } = await read(log(['01/03/2026', '13/03/2026']), {
      ...UTC,
      dateOrder: 'mdy',
    });
    expect(questions).toMatchObject([{ code: 'wrong_date_order', line: 3 }]);
  });
});

it('takes a state that comes and goes, or a repeated row, for no second device', async () => {
  const rows = [`${T1},800,on`, `${T2},810,off`, `${T2},810,off`, `${T3},820,on`];
  expect((await read(`time,co2,fan\n${rows.join('\n')}`)).questions).toEqual([]);
});

it('finds a metric that first appears far down a long table', async () => {
  const rows = `sensor.barn_temperature,20,${T1}\n`.repeat(1500);
  const { readings, unused } = await read(
    `entity_id,state,last_changed\n${rows}sensor.barn_rssi,-70,${T1}\nsensor.barn_humidity,unavailable,${T2}`,
  );
  expect(readings.at(-1)).toEqual({ time: T2, humidity: null });
  expect(unused).toEqual(['sensor.barn_rssi']);
});

it('asks for the time where a day has several rows and no clock', async () => {
  const { questions } = await read('date,round,co2\n2026-03-01,6,800\n2026-03-01,7,810', UTC);
  expect(questions).toMatchObject([{ code: 'time_column' }]);
});

it('takes no remark for the name of a metric where columns are named as metrics', async () => {
  const { readings } = await read(`Reading,time,temp,note\n1,${T1},20,CO2 check`);
  expect(readings).toEqual([{ time: T1, temperature: 20 }]);
});
