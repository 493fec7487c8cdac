import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createApi, type TestFarm } from '../../../support/api';
import { type BuiltServer, freePort, startBuiltServer } from '../../../support/built-server';
import { hasSharedData, NO_SHARED_DATA, sharedDataPath } from '../../../support/shared-data';
import { fails, scratchFile, succeeds } from './run';

let server: BuiltServer;
let farm: TestFarm;

beforeAll(async () => {
  server = await startBuiltServer();
  farm = await createApi(server.url, server.adminPassword).addFarm();
});
afterAll(() => server?.close());

const importArgs = (file: string, key: string, url = server.url) => [
  'import',
  file,
  '--url',
  url,
  '--key',
  key,
];

const figures = (count: number, min: number, mean: number, max: number) => ({
  count,
  min,
  mean: expect.closeTo(mean, 2),
  max,
});

const REAL_LOGS = [
  {
    name: 'house-30-days.csv',
    rows: 42_392,
    stats: {
      temperature: figures(42_391, 13.75, 25.33, 34.25),
      humidity: figures(42_390, 32, 65.66, 99),
    },
  },
  {
    name: 'house-1282-gases.csv',
    rows: 2458,
    stats: { co2: figures(2168, 150, 708.98, 1798), ammonia: figures(2458, 10, 24.06, 41) },
  },
  {
    name: 'house-1283-gases.csv',
    rows: 2451,
    stats: { co2: figures(2451, 555, 1263.82, 2301), ammonia: figures(2450, 0, 14.03, 45) },
  },
];

const SMALL_LOG = `Timestamp;Temperature;Humidity;CO2
2024-03-01 08:30;41,5;;0
yesterday;24;60;800
2024-03-01 08:31;-127;NaN;1.312
`;

describe('import', { timeout: 120_000 }, () => {
  it.for(REAL_LOGS)(
    'gives the known figures of $name, and the same after a second import',
    async ({ name, rows, stats }, { skip }) => {
      skip(!hasSharedData, NO_SHARED_DATA);
      const device = await farm.addDevice();
      const args = importArgs(sharedDataPath(`clean/${name}`), device.key);
      const statsPath = `/stats?device_id=${device.deviceId}`;

      expect(await succeeds(args)).toBe(`${rows} accepted, 0 duplicates, 0 lines skipped.\n`);
      const first = await farm.get(statsPath);
      expect(first).toMatchObject({ ...stats, total_readings: rows });

      expect(await succeeds(args)).toBe(`0 accepted, ${rows} duplicates, 0 lines skipped.\n`);
      expect(await farm.get(statsPath)).toEqual(first);
    },
  );

  it('stores what it can read, reports the rest by line, and raises no alarm', async () => {
    const device = await farm.addDevice();
    const args = importArgs(scratchFile(SMALL_LOG), device.key, `${server.url}/api/`);
    const output = await succeeds([...args, '--timezone', 'Africa/Cairo']);
    expect(output).toMatch(/^Line 3, skipped: "yesterday" is not a time/m);
    expect(output).toContain('2 accepted, 0 duplicates, 1 line skipped.');
    expect(await device.readings()).toMatchObject([
      { timestamp: '2024-03-01T06:30:00.000Z', temperature: 41.5, co2: null },
      { timestamp: '2024-03-01T06:31:00.000Z', temperature: null, humidity: null, co2: 1312 },
    ]);
    expect(await device.alerts()).toEqual([]);
  });

  it('prints a dry run as CSV, judged as the server would, which reads back the same', async () => {
    const csv = `timestamp,temperature,humidity,co2,ammonia
2024-03-01T06:30:00.000Z,41.5,,failed,
2024-03-01T06:31:00.000Z,failed,failed,1312,
`;
    const args = ['import', '--dry-run', '--timezone', 'Africa/Cairo'];
    expect(await succeeds([...args, scratchFile(SMALL_LOG)])).toContain(csv);
    expect(await succeeds([...args, scratchFile(csv)])).toContain(csv);
  });

  it('asks all that a file leaves open in one message, and takes the answers as flags', async () => {
    const file = scratchFile(`House,Date,Probe,Gas1,Battery
A,01/03/2024 08:30,77,900,99
B,01/03/2024 08:30,86,950,98
`);
    const args = ['import', file, '--dry-run', '--map', 'co2=gas1', '--map'];
    const message = await fails([...args, 'temperature=Probe']);
    for (const hint of ['--date-order', '--timezone', '--where "House=A"', 'temperature_f=Probe']) {
      expect(message).toContain(hint);
    }
    const answers = ['--date-order', 'mdy', '--timezone', 'UTC', '--where', 'House=B'];
    const output = await succeeds([...args, 'temperature_f=Probe', ...answers]);
    expect(output).toContain('ammonia\n2024-01-03T08:30:00.000Z,30,,950,\n');
    expect(output).toContain('Column not imported: "Battery".');
    expect(await fails([...args, 'wind=Probe'])).toContain('not "wind"');
    expect(await fails([...args, 'humidity=RH'])).toMatch(/"RH".*"Probe", "Gas1"/);
  });

  it('shows times with no zone as UTC in a dry run, and says so', async () => {
    const file = scratchFile('time,temperature\n2024-03-01 08:30,21.5\n');
    const output = await succeeds(['import', file, '--dry-run']);
    expect(output).toContain('2024-03-01T08:30:00.000Z,21.5,,,');
    expect(output).toContain('as if in UTC');
  });

  it('stores nothing when the times have no zone and none is given', async () => {
    const device = await farm.addDevice();
    expect(await fails(importArgs(scratchFile(SMALL_LOG), device.key))).toContain('--timezone');
    expect(await device.readings()).toEqual([]);
  });

  it('names a missing file, a missing flag, a bad zone, a refused key and an absent server', async () => {
    const file = scratchFile('timestamp,co2\n2024-03-01T06:30Z,800');
    const nowhere = `http://127.0.0.1:${await freePort()}`;
    expect(await fails(importArgs(`${file}.gone`, 'key'))).toContain('no such file');
    expect(await fails(['import', file])).toContain('--url is needed');
    expect(await fails(['import', file, '--dry-run', '--timezone', 'Mars'])).toContain('"Mars"');
    expect(await fails(importArgs(file, 'wrong'))).toContain('refused the key');
    expect(await fails(importArgs(file, 'key', nowhere))).toContain(`Cannot reach ${nowhere}`);
  });
});
