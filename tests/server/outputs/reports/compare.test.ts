import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse, DAY, expectError, HOUR, MINUTE } from '../../../support/house';
import { addOrganisation } from '../../../support/organisation';

const STEP = 10 * MINUTE;

describeServer('comparing houses', (server) => {
  /** A flock with a target of 25 ± 4 °C, and a reading every ten minutes of its days 1 and 2. */
  async function addFlock(daysAgo: number, valuesAt: (hour: number) => object | null) {
    const house = await addHouse(server);
    const placed_on = server.clock.iso(-daysAgo * DAY).slice(0, 10);
    const curve = [{ day: 0, target: 25 }];
    const flock = { devices: [house.device.id], placed_on, preset: 'custom', curve };
    await house.farm.post('/flocks', { ...flock, alarms: { below: 4, above: 4 } });
    const start = Date.parse(placed_on) + DAY;
    const readings = Array.from({ length: (2 * DAY) / STEP + 1 }, (_, step) => {
      const values = valuesAt((step * STEP) / HOUR);
      return values ? [{ timestamp: new Date(start + step * STEP).toISOString(), ...values }] : [];
    });
    await house.device.sendHistory(readings.flat());
    return house;
  }

  it('sets flocks of different dates side by side at the same age, across farms', async () => {
    const wobble = (hour: number) => (Math.round(hour * 6) % 2) / 2;
    const hot = await addFlock(10, (hour) => ({
      temperature: (hour < 12 ? 31 : 25) + wobble(hour),
      water: 1000 + hour * 50,
    }));
    const patchy = await addFlock(5, (hour) =>
      hour < 24 ? { temperature: 25 + wobble(hour) } : null,
    );
    const { manager, take } = await addOrganisation(server);
    const [hotId, patchyId] = [await take(hot.farm), await take(patchy.farm)];

    const { houses } = await manager.get('/compare?first_day=1&last_day=2');
    const of = (id: string) => houses.find(({ farm_id }: { farm_id: string }) => farm_id === id);
    expect(of(hotId)).toMatchObject({
      hours: 48,
      temperature: { inside: 0.75, no_data: 0 },
      co2: null,
    });
    expect(Math.abs(of(hotId).water_litres_a_day - 24 * 50)).toBeLessThan(10);
    expect(of(patchyId)).toMatchObject({
      temperature: { inside: 0.5, no_data: 0.5 },
      water_litres_a_day: null,
    });
    expect((await manager.get(`/compare?first_day=1&farm_id=${hotId}`)).houses).toMatchObject([
      { last_day: 7 },
    ]);
    expect((await manager.get('/compare?first_day=6')).houses).toMatchObject([
      { farm_id: hotId, last_day: 10 },
    ]);
    expectError(await hot.farm.call('GET', `/compare?farm_id=${patchyId}`), 404, 'farm_not_found');
    expectError(
      await manager.call('GET', '/compare?first_day=3&last_day=2'),
      400,
      'invalid_input',
      /last_day/,
    );

    await hot.sendOnly({ temperature: 38 });
    await hot.sendOnly({ temperature: 38.5 }, 2 * MINUTE);
    const alarm = (await hot.farm.summary()).alarms.find(
      ({ alert_type }: { alert_type: string }) => alert_type === 'temperature_high',
    );
    server.clock.advance(Date.parse(alarm.timestamp) + 3 * MINUTE - server.clock.now());
    await hot.farm.post(`/sensor-alerts/${alarm.id}/acknowledge`);
    expect((await manager.get('/compare?first_day=10')).houses).toMatchObject([
      { critical_alarms: 1, median_answer_seconds: 180 },
    ]);
  });
});
