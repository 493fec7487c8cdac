import { expect, it } from 'vitest';
import { GOOD_AIR } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, expectError, MINUTE } from '../../../support/house';

describeServer('the values that a device sends', (server) => {
  it('are stored as failed, with what was sent, and never averaged', async () => {
    const { farm, device, sendOnly } = await addHouse(server);
    const failures: [metric: string, sent: number | null, code: string][] = [
      ['temperature', null, 'FAIL'],
      ['temperature', -127, 'FAIL'],
      ['temperature', 85, 'FAIL'],
      ['temperature', -1, 'FAIL'],
      ['temperature', 100.1, 'OUT_OF_RANGE'],
      ['humidity', 0, 'FAIL'],
      ['co2', 0, 'FAIL'],
      ['co2', 40_001, 'OUT_OF_RANGE'],
      ['ammonia', -999, 'FAIL'],
    ];
    await sendOnly(GOOD_AIR);
    for (const [metric, sent, code] of failures) {
      await sendOnly({ [metric]: sent }, 1);
      const failed = { [metric]: null, faults: { [metric]: code } };
      expect((await device.readings()).at(-1)).toMatchObject({
        ...failed,
        raw: { [metric]: sent },
      });
      expect(await device.latest()).toMatchObject({ ...failed, statuses: { [metric]: 'failed' } });
    }
    expect((await farm.summary()).averages).toEqual(GOOD_AIR);
  });

  it('may be a real zero or a real -1 °C, which the reading before tells', async () => {
    const { device, sendOnly } = await addHouse(server);
    await sendOnly({ temperature: 0, humidity: 0, ammonia: 0 });
    await sendOnly({ temperature: 0, humidity: 80 });
    await sendOnly({ temperature: -1 });
    await device.sendHistory([{ timestamp: server.clock.iso(-5000), temperature: -1 }]);
    const rows = await device.readings();
    expect(rows.map(({ temperature }) => temperature)).toEqual([null, 0, -1, -1]);
    expect(rows[0].ammonia).toBe(0);
  });

  it('are no failure when a metric was never sent, or is not fitted', async () => {
    const { device, sendOnly, open } = await addHouse(server, { settings: { notFitted: ['co2'] } });
    for (let sent = 0; sent < 4; sent += 1) await sendOnly({ temperature: 25, co2: 0 });
    const { statuses, faults } = await device.latest();
    expect(statuses).toEqual({
      temperature: 'normal',
      humidity: 'none',
      co2: 'none',
      ammonia: 'none',
    });
    expect([faults, await open()]).toEqual([{}, []]);
    expect((await device.readings())[0]).not.toHaveProperty('humidity');
  });

  it('fill in a reading of the same time, and overwrite nothing', async () => {
    const { farm, device, open } = await addHouse(server);
    const timestamp = server.clock.iso();
    await device.send({ timestamp, temperature: 25, co2: null });
    const filled = await device.send({ timestamp, temperature: 40, humidity: 55, co2: 600 });
    const repeated = await device.send([{ timestamp, humidity: 99 }]);
    expect([filled, repeated]).toMatchObject([
      { accepted: 1, duplicates: 0 },
      { accepted: 0, duplicates: 1 },
    ]);
    expect(await device.readings()).toMatchObject([{ temperature: 25, humidity: 55, co2: null }]);
    expect((await farm.get(device.path)).device.reading_count).toBe(1);
    expect(await open()).toEqual([]);
  });

  it('are kept when others in their array are bad', async () => {
    const { device } = await addHouse(server);
    const at = (ms: number) => ({ timestamp: server.clock.iso(ms), co2: 600 });
    const bad = [null, {}, { timestamp: 'noon', co2: 600 }];
    const receipt = await device.send([at(-MINUTE), ...bad, at(0)]);
    expect(receipt).toEqual({
      accepted: 2,
      duplicates: 0,
      commands: [],
      rejected: [/object/, /needs one of/, /timestamp/].map((cause, index) => ({
        index: index + 1,
        message: expect.stringMatching(cause),
      })),
    });
    expect(await device.readings()).toHaveLength(2);
    expectError(await device.call('POST', '/ingest', { body: bad }), 400, 'no_usable_reading');
  });

  it('come 5,000 at a time, and no more', async () => {
    const { device } = await addHouse(server);
    const body = Array.from({ length: 5001 }, (_, index) => ({
      timestamp: server.clock.iso(-index * MINUTE),
      ...GOOD_AIR,
    }));
    expectError(await device.call('POST', '/ingest', { body }), 413, 'too_many_readings', /5000/);
    const pack = { body: Array(20_001).fill({ n: 'co2', v: 600 }) };
    expectError(
      await device.call('POST', '/ingest', pack),
      413,
      'too_many_readings',
      /20000 records/,
    );
    expect(await device.send(body.slice(1))).toMatchObject({ accepted: 5000 });
  });

  it('are read as small devices write them, under any content type', async () => {
    const { device } = await addHouse(server);
    const raw = '{"temperature": "25.5", "humidity": nan, "co2":NaN, "rssi": -70}\r\n';
    const types = ['text/plain', 'application/x-www-form-urlencoded', 'json', ''];
    for (const type of types) {
      const answer = await device.call('POST', '/ingest', {
        raw,
        headers: { 'content-type': type },
      });
      expect(answer.status, type).toBe(200);
    }
    const stored = { temperature: 25.5, humidity: null, co2: null };
    expect(await device.readings()).toMatchObject(types.map(() => stored));
  });
});
