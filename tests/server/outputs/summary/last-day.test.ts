import fc from 'fast-check';
import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { DAY, MINUTE } from '../../../support/house';

const step = fc.record({
  afterMs: fc.constantFrom(0, 30_000, 30_000, 16 * MINUTE),
  /** With no time passed either, it fills in the reading before. */
  aheadMs: fc.constantFrom(0, 0, 0, 50_000, -20 * MINUTE, 10 * MINUTE - DAY),
  count: fc.constantFrom(1, 1, 3, 320),
  metric: fc.constantFrom('co2', 'ammonia'),
  value: fc.option(fc.integer({ min: 400, max: 480 })),
  way: fc.constantFrom('send', 'send', 'send', 'sendHistory'),
});

describeServer("the summary's last 24 hours", (server) => {
  it('are those of a fresh look, whatever has come since the last', async () => {
    const farm = await server.addFarm();
    const device = await farm.addDevice();
    const look = async () => {
      const { averages, recent_readings_24h, latest_readings } = await farm.summary();
      return { averages, recent_readings_24h, trends: latest_readings[0].trends };
    };
    const property = fc.asyncProperty(fc.array(step, { maxLength: 3 }), async (steps) => {
      for (const { afterMs, aheadMs, count, metric, value, way } of steps) {
        await server.pass(afterMs);
        const readings = Array.from({ length: count }, (_, back) => ({
          timestamp: server.clock.iso(aheadMs - 50 * back),
          [metric]: value && (metric === 'co2' ? value : value / 100),
        }));
        await device[way](readings);
        await look();
      }
      const carriedOn = await look();
      // Any change to the house has its history read again.
      await farm.put(`${device.path}/settings`, { alarmDelaySeconds: 0 });
      expect(carriedOn).toEqual(await look());
    });
    const send = { afterMs: 30_000, aheadMs: 0, count: 1, metric: 'co2', value: 400, way: 'send' };
    const filledIn = [send, { ...send, afterMs: 0, metric: 'ammonia' }];
    await fc.assert(property, { seed: 3, numRuns: 25, examples: [[filledIn], [[send, send]]] });
    expect((await look()).recent_readings_24h).toBeGreaterThan(320);
  });
});
