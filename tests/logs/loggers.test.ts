import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hasSharedData, NO_SHARED_DATA, sharedDataPath } from '../support/shared-data';
import { read } from './read';

const CAIRO = { timeZone: 'Africa/Cairo' };

describe('a file with made-up values, laid out in the manner of', () => {
  it.each([
    [
      'Govee',
      'Timestamp for sample frequency every 1 min min,PM2.5(µg/m³),Temperature_Fahrenheit,Relative_Humidity\n2026-03-14 08:30:00,3,77,60',
    ],
    [
      'Lascar',
      'Barn,Time,Celsius(°C),High Alarm,Humidity(%rh),Dew Point(°C),Serial Number\n1,14/03/2026 08:30:00,25.0,35.0,60.0,16.7,010012345',
    ],
    [
      'HOBO',
      '"Plot Title: 1"\n"#","Date Time, GMT-05:00","Temp, °F (LGR S/N: 1)","RH, % (LGR S/N: 1)","DewPt, °F (LGR S/N: 1)"\n1,03/14/26 01:30:00 AM,77.000,60.000,62.1',
    ],
    [
      'Netatmo',
      'Name;Long;Lat;ModuleName;ModuleType\nFarm;31.2;30.0;;Indoor\nTimestamp;"Timezone : Europe/Berlin";Temperature;Humidity;Noise\n1773469800;"2026/03/14 07:30:00";25;60;40',
    ],
    [
      'Ecowitt',
      'Time,Indoor Temperature(℃),Indoor Humidity(%),Outdoor Temperature(℃),Outdoor Humidity(%),Dew Point(℃),Feels Like(℃)\n2026/3/14 8:30,25.0,60,12.0,80,8.7,11.0',
    ],
    [
      'a logger with a block of settings',
      'Model:,RC-5\nStart Time:,2026-03-14 09:30:00,Interval:,60\nTime Zone:,UTC+03:00\nTemperature Unit:,°F\nMaximum:,77\n\nNo.,Time,Temperature,Humidity\n1,2026-03-14 09:30:00,77,60\nEnd of report',
    ],
    [
      'a controller',
      'Date,Time,Set Temp,Temp Min,Temp Avg,Temp Max,RH,Outside Temp\n14/03/2026,08:30,26,24,25,27,60,12',
    ],
    [
      'a spreadsheet with merged headings',
      'Time,Temperature,,,Humidity,,\n,Min,Mean,Max,Min,Mean,Max\n2026-03-14 08:30,24,25,26,50,60,70',
    ],
    [
      'a logger that gives both scales',
      'Datum;Uhrzeit;Temperatur °F;Temperatur °C;%rF\n14.03.2026;08:30:00;77,1;25,0;60,0',
    ],
    ['a serial monitor', 'date time temp hum\n2026-03-14 08:30:00  25.0   60\n'],
    ['a logger that writes digits alone', 'time,temp,rh\n202603140830,25,60'],
    ['a logger with such a date', 'date,time,temp,rh\n20260314,08:30,25,60'],
  ])('%s is read with no question', async (_, content) => {
    expect(await read(content, CAIRO)).toMatchObject({
      questions: [],
      readings: [{ time: '2026-03-14T06:30:00.000Z', temperature: 25, humidity: 60 }],
    });
  });
});

it("reads InfluxDB's export, whose `result` column is no value", async () => {
  const content = ',result,table,_time,_value,_field\n,,0,2026-03-14T06:30:00Z,25,temperature';
  expect((await read(content)).readings).toEqual([
    { time: '2026-03-14T06:30:00.000Z', temperature: 25 },
  ]);
});

it('does not part by spaces where a name with one would shift the columns', async () => {
  const { readings } = await read('Date Time Air Temp RH\n2026-03-14 08:30 25 60', CAIRO);
  expect(readings).toEqual([]);
});

describe('the real file', () => {
  const real = (name: string) => readFileSync(sharedDataPath(name));
  const figures = (readings: Record<string, unknown>[], metric: string) => {
    const values = readings.map((reading) => Number(reading[metric]));
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return [values.length, Math.min(...values), Number(mean.toFixed(2)), Math.max(...values)];
  };
  const BRAZIL = { timeZone: 'America/Sao_Paulo' };

  it.for([
    ['co2', '1282'],
    ['co2', '1283'],
    ['ammonia', '1282'],
    ['ammonia', '1283'],
  ])(
    'of %s gives house %s its own readings, and never a mixture',
    async ([metric, house], { skip }) => {
      skip(!hasSharedData, NO_SHARED_DATA);
      const file = real(`as-saved/eprodutor-${metric}.csv`);
      const { readings: clean } = await read(real(`clean/house-${house}-gases.csv`));
      const { readings } = await read(file, { ...BRAZIL, where: { Coletor: house } });
      expect(readings).toEqual(
        clean
          .filter((one) => metric in one)
          .map((one) => ({ time: one.time, [metric]: one[metric] })),
      );
      expect((await read(file, BRAZIL)).questions).toEqual([
        { code: 'source', column: 'Coletor', options: ['1282', '1283'] },
      ]);
    },
  );

  it('of an Aranet4 proves day first only after 1,500 lines', async ({ skip }) => {
    skip(!hasSharedData, NO_SHARED_DATA);
    const { readings, unused } = await read(real('as-saved/aranet4.csv'), { timeZone: 'UTC' });
    expect(readings[0].time).toBe('2021-10-07T14:37:48.000Z');
    expect(figures(readings, 'co2')).toEqual([2016, 451, 557.38, 1465]);
    expect(unused).toEqual(['Pressure(hPa)']);
  });

  it('of a HOBO has its zone in the header, and six events', async ({ skip }) => {
    skip(!hasSharedData, NO_SHARED_DATA);
    const { readings, problems } = await read(real('as-saved/hobo.csv'));
    expect(readings[0].time).toBe('2016-06-21T16:50:13.000Z');
    expect(figures(readings, 'temperature')).toEqual([958, 24.968, 29.98, 36.933]);
    expect(problems.filter((problem) => problem.endsWith('no_value'))).toHaveLength(6);
  });

  it('of an AirScout gives CO2 only once its column is named', async ({ skip }) => {
    skip(!hasSharedData, NO_SHARED_DATA);
    const file = real('as-saved/airscout-scd40.csv');
    expect((await read(file)).unused).toContain('Gas1');
    const { readings } = await read(file, { metrics: { co2: 'Gas1' } });
    expect(figures(readings, 'co2')).toEqual([210, 877, 1396.62, 1973]);
  });
});
