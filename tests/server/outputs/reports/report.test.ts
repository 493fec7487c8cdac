import { expect, test } from 'vitest';
import type { Json, TestDevice, TestFarm } from '../../../support/api';
import { describeEachDatabase, describeServer } from '../../../support/both-databases';
import { addHouse, DAY, expectError, HOUR, MINUTE } from '../../../support/house';
import { addMember } from '../../../support/team';
import { startTestServer } from '../../../support/test-server';

/** Readings from `start` for `hours`. The temperature wavers, or it would be taken for stuck. */
function stretch(start: string, hours: number, values: Json, everyMs = 10 * MINUTE) {
  return Array.from({ length: (hours * HOUR) / everyMs }, (_, step) => ({
    ...values,
    ...(values.temperature > 0 && { temperature: values.temperature + (step % 2) / 10 }),
    timestamp: Date.parse(start) + step * everyMs,
  }));
}

const place = (farm: TestFarm, device: TestDevice, placed_on: string, more: object = {}) =>
  farm.post('/flocks', { devices: [device.id], preset: 'ross', placed_on, ...more });

const houseOf = async (farm: TestFarm, flock: Json) =>
  (await farm.get(`/flocks/${flock.id}/report`)).houses[0];

describeServer('The flock report', (server) => {
  test('counts each hour once, and neither silence nor a failed sensor as in range', async () => {
    const { farm, device } = await addHouse(server);
    await device.sendHistory([
      ...stretch('2026-05-01T00:00Z', 6, { temperature: 30, ammonia: 20, co2: 3000 }),
      ...stretch('2026-05-01T06:00Z', 2, { temperature: 36, ammonia: 21, co2: 3001 }),
      ...stretch('2026-05-01T08:00Z', 3, { temperature: -999, ammonia: 26, co2: 200 }),
      ...stretch('2026-05-01T15:00Z', 9, { temperature: 26.5 }),
      ...stretch('2026-05-02T00:00Z', 1, { temperature: 26.5 }),
    ]);
    const alarms = { ammoniaHigh: 25 };
    const flock = await place(farm, device, '2026-05-01', { ended_on: '2026-05-03', alarms });

    const { days, total, sensors, previous } = await houseOf(farm, flock);
    expect(days.map((day: Json) => day.target)).toEqual([30, 29.3, 28.7]);
    expect(days[0].temperature).toMatchObject({ count: 102, min: 26.5, max: 36.1 });
    expect(days[0].temperature.mean).toBeCloseTo((6 * 30 + 2 * 36 + 9 * 26.5) / 17 + 0.05);
    expect(days[0]).toMatchObject({
      temperature: { hours: { in_range: 6, above: 2, below: 9, no_data: 7, faulty: 3 } },
      ammonia: { hours: { in_range: 8, above: 3, over_welfare_limit: 5, no_data: 13 } },
      co2: { hours: { in_range: 6, above: 2, over_welfare_limit: 2, no_data: 16, faulty: 3 } },
      humidity: { mean: null, hours: { in_range: 0, no_data: 24 } },
    });
    // The same air is warm enough a day later.
    expect(days[1].temperature.hours).toMatchObject({ in_range: 1, below: 0, no_data: 23 });
    expect(total).toMatchObject({ hours: 72, temperature: { hours: { no_data: 54 } } });
    expect([sensors, previous]).toEqual([['temperature', 'co2', 'ammonia'], null]);
  });

  test('follows each sensor at its own pace, which may change', async () => {
    const { farm, device } = await addHouse(server);
    await device.sendHistory([
      ...stretch('2026-05-01T00:00Z', 12, { humidity: 50 }, HOUR),
      ...stretch('2026-05-01T12:00Z', 0.5, { humidity: 50 }, 10_000),
      ...stretch('2026-05-01T12:36Z', 0.4, { humidity: 50 }, 10_000),
      ...stretch('2026-05-01T00:00:01Z', 13, { co2: 900 }).map((each, step) => ({
        ...each,
        co2: 900 + step,
      })),
    ]);
    const { total } = await houseOf(farm, await place(farm, device, '2026-05-01'));
    expect([total.humidity.hours.in_range, total.co2.hours.in_range]).toEqual([12.9, 13]);
  });

  test('has days of 25 and 23 hours, through a flock of 500 days', async () => {
    const { farm, device } = await addHouse(server);
    await farm.put('/farm', { timezone: 'Europe/Berlin' });
    await device.sendHistory(stretch('2025-10-25T20:00Z', 30, { temperature: 19 }));
    const flock = await place(farm, device, '2025-01-01', {
      preset: 'layers',
      ended_on: '2026-05-15',
    });

    const { days } = await houseOf(farm, flock);
    expect(days).toHaveLength(500);
    const odd = days.filter((day: Json) => day.hours !== 24);
    expect(
      odd.map((day: Json) => [day.started_at, day.hours, day.temperature.hours]),
    ).toMatchObject([
      ['2025-03-29T23:00:00.000Z', 23, { no_data: 23 }],
      ['2025-10-25T22:00:00.000Z', 25, { in_range: 25, no_data: 0 }],
      ['2026-03-28T23:00:00.000Z', 23, { no_data: 23 }],
    ]);
  }, 30_000);

  test('sets the previous flock beside it, up to the same age and by its own limits', async () => {
    const { farm, device } = await addHouse(server);
    await device.sendHistory([
      ...stretch('2026-03-01T00:00Z', 4, { temperature: 28 }),
      ...stretch('2026-05-01T00:00Z', 4, { temperature: 28 }),
    ]);
    await place(farm, device, '2026-01-01');
    const before = await place(farm, device, '2026-03-01', { preset: 'cobb' });
    const flock = await place(farm, device, '2026-05-01', { ended_on: '2026-05-02' });

    const { days, previous } = await houseOf(farm, flock);
    expect([previous.flock.id, previous.days.length]).toEqual([before.id, 2]);
    expect(previous.days[0].temperature.hours.below).toBe(4);
    expect(days[0].temperature.hours.in_range).toBe(4);
  });

  test('judges each part of a day by the limits that it had', async () => {
    const { farm, device, set } = await addHouse(server);
    const start = server.clock.iso(-HOUR);
    await set({ humidityHigh: 80 });
    server.clock.advance(2 * HOUR);
    await device.sendHistory(stretch(start, 3, { humidity: 75 }));
    const { total } = await houseOf(farm, await place(farm, device, '2026-06-10'));
    expect(total.humidity.hours.above).toBe(1);
    expect(total.humidity.hours.in_range).toBeCloseTo(2);
  });

  test('times the first acknowledgement of an alarm that sounded again', async () => {
    const { farm, device, report } = await addHouse(server, {
      settings: { offlineAfterSeconds: 7200 },
    });
    const flock = await place(farm, device, '2026-06-09');
    await report({ temperature: 40 });
    const [{ id }] = await device.alerts();
    await server.pass(3 * MINUTE);
    await farm.post(`/sensor-alerts/${id}/acknowledge`, {});
    await report({ temperature: 42.5, ammonia: 45 }, 20 * MINUTE);
    expect((await device.alerts()).at(-1).acknowledged_at).toBeNull();
    await farm.post(`/sensor-alerts/${id}/acknowledge`, {});

    expect((await houseOf(farm, flock)).alarms).toMatchObject([
      { id, day: 1, acknowledged_after_seconds: 180, acknowledged_by: farm.username },
      { alert_type: 'ammonia_high', acknowledged_after_seconds: null },
    ]);
  });

  test('is open to a viewer, house by house, and empty before the birds arrive', async () => {
    const { farm, device } = await addHouse(server);
    const [second, other] = [await farm.addDevice(), await farm.addDevice()];
    const flock = await place(farm, device, '2026-07-01', { devices: [device.id, second.id] });
    const viewer = await addMember(server, farm, 'viewer');
    const path = `/flocks/${flock.id}/report`;

    expect((await viewer.get(path)).houses).toHaveLength(2);
    expect((await viewer.get(`${path}?device_id=${second.id}`)).houses).toMatchObject([
      { device_id: second.deviceId, days: [], total: { hours: 0 } },
    ]);
    const refused = await viewer.call('GET', `${path}?device_id=${other.id}`);
    expectError(refused, 404, 'not_found', /not placed in that house/);
  });
});

describeEachDatabase('The flock report of pruned readings', (newDatabase) => {
  test('keeps the daily values, and calls the hours pruned', async ({ onTestFinished }) => {
    const frozenAt = Date.parse('2026-05-03T06:00Z');
    const databaseUrl = await newDatabase();
    const server = await startTestServer({ databaseUrl, frozenAt, keepDays: 7 });
    onTestFinished(() => server.close());
    const { farm, device } = await addHouse(server);
    await device.sendHistory(stretch('2026-05-01T00:00Z', 48, { temperature: 30 }));
    const flock = await place(farm, device, '2026-05-01', { ended_on: '2026-05-02' });
    await server.restart(5 * DAY);
    await server.run(DAY);
    await server.restart();
    const owner = await server.signIn(farm.username);
    const read = async () => (await owner.get(`/flocks/${flock.id}/report`)).houses[0];

    await expect.poll(async () => (await read()).pruned_before).toBe('2026-05-02T06:00:00.000Z');
    expect((await read()).days.map((day: Json) => day.temperature)).toMatchObject([
      { min: 30, mean: 30.05, max: 30.1, hours: { pruned: 24, in_range: 0, no_data: 0 } },
      { count: 144, hours: { pruned: 6, in_range: 18, no_data: 0 } },
    ]);
  });
});
