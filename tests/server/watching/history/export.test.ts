import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse, MINUTE } from '../../../support/house';

describeServer('exporting readings', (server) => {
  test("the file has a byte-order mark, plain numbers, inert text and the farm's offset", async () => {
    const { farm, device } = await addHouse(server, { device_id: '=1+1' });
    await farm.put('/farm', { timezone: 'Africa/Cairo' });
    await device.sendHistory([
      { timestamp: '2026-04-23T21:59:00Z', temperature: -2.5, humidity: 55, co2: 1500 },
      { timestamp: '2026-04-23T22:00:00.250Z', temperature: -999, ammonia: 0 },
    ]);
    const quoted = await farm.addDevice({ device_id: 'عنبر "1", أ' });
    await quoted.sendHistory([{ timestamp: '2026-01-01T00:00:00Z', co2: 600 }]);

    const answer = await fetch(`${server.url}/api/readings/export.csv`, {
      headers: { authorization: `Bearer ${farm.token}`, origin: 'https://partner.example' },
    });
    expect(Object.fromEntries(answer.headers)).toMatchObject({
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': 'attachment; filename="sensor-data-2026-06-10.csv"',
      'transfer-encoding': 'chunked',
      'access-control-expose-headers': expect.stringContaining('X-Total-Count'),
    });
    expect(String(Buffer.from(await answer.arrayBuffer())).split('\r\n')).toEqual([
      '\ufeffDevice ID,Temperature (°C),Humidity (%),CO2 (ppm),Ammonia (ppm),Timestamp',
      "'=1+1,failed,,,0,2026-04-24T01:00:00.250+03:00",
      "'=1+1,-2.5,55,1500,,2026-04-23T23:59:00+02:00",
      '"عنبر ""1"", أ",,,600,,2026-01-01T02:00:00+02:00',
      '',
    ]);
    expect((await farm.get('/readings/export.csv?search=nothing')).trim()).not.toContain('\n');
  });

  test('across many batches, it holds just the rows of the pages, in their order', async () => {
    const { farm, device } = await addHouse(server, { device_id: 'a' });
    const minutes = (from: number, length: number) =>
      Array.from({ length }, (_, step) => ({
        timestamp: server.clock.now() - (from + step) * MINUTE,
        co2: step % 100 === 0 ? null : 800 + (step % 5) * 100,
      }));
    for (const from of [0, 5000, 10_000, 15_000]) await device.sendHistory(minutes(from, 5000));
    await (await farm.addDevice({ device_id: 'b' })).sendHistory(minutes(18_000, 2500));

    const queries = {
      'sortBy=co2&sortOrder=desc': 22_500,
      'sortOrder=asc&status=warning': 9000,
      'sortBy=device_id&sortOrder=desc&search=900': 4500,
    };
    for (const [query, total] of Object.entries(queries)) {
      const file = await farm.get(`/readings/export.csv?${query}`);
      const [, ...lines] = Papa.parse<string[]>(file, { skipEmptyLines: true }).data;
      const keys = lines.map((line) => `${line[0]} ${Date.parse(line[5])}`);
      expect([keys.length, new Set(keys).size], query).toEqual([total, total]);
      for (const page of [1, Math.ceil(total / 1500) - 1]) {
        const rows = await farm.get(`/readings?${query}&limit=1500&page=${page}`);
        expect(keys.slice((page - 1) * 1500, page * 1500), query).toEqual(
          rows.map((row) => `${row.device_id} ${Date.parse(row.timestamp)}`),
        );
      }
    }
  });
});
