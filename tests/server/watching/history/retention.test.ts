import { expect, it } from 'vitest';
import { GOOD_AIR, type Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { DAY, HOUR, MINUTE } from '../../../support/house';

describeServer(
  'keeping raw readings for two days',
  (server) => {
    it('deletes older rows, keeps their charts, and never counts one twice', async () => {
      const farm = await server.addFarm();
      const device = await farm.addDevice();
      const { iso } = server.clock;
      const at = (ms: number, co2 = 600) => ({ timestamp: iso(ms), ...GOOD_AIR, co2 });
      // Each five minutes of the last five days.
      const log = Array.from({ length: 1440 }, (_, n) =>
        at(n * 5 * MINUTE - 5 * DAY, 500 + (n % 7)),
      );
      await device.sendHistory(log);
      const chart = (query: string) => farm.get(`${device.path}/readings?${query}`);
      const total = async (query = '') =>
        Number((await farm.call('GET', `/readings?${query}`)).headers.get('x-total-count'));
      const kept = async () => [(await chart('interval=hour')).readings, await farm.get('/stats')];
      const before = await kept();
      const prune = async () => {
        await server.restart();
        await expect.poll(total, { timeout: 20_000 }).toBe(576);
      };

      await prune();
      expect((await device.readings())[0].timestamp).toBe(iso(-2 * DAY));
      expect(await total(`startDate=${iso(-4 * DAY)}&endDate=${iso(-DAY - 1)}`)).toBe(288);
      expect(await total(`endDate=${iso(-3 * DAY)}`)).toBe(0);
      const close = await chart(
        `interval=30s&startDate=${iso(MINUTE - 4 * DAY)}&endDate=${iso(20 * MINUTE - 4 * DAY)}`,
      );
      expect(close.bucket_seconds).toBe(900);
      expect(close.readings.map((bucket: Json) => bucket.co2_count)).toEqual([3, 3]);

      expect(await device.sendHistory(log)).toMatchObject({ accepted: 0, duplicates: 1440 });
      expect(await kept()).toEqual(before);

      // Older history that was never seen is taken, even in two calls, and is pruned in its turn.
      for (const ms of [0, MINUTE]) {
        expect(await device.sendHistory([at(ms - 9 * DAY + HOUR)])).toMatchObject({ accepted: 1 });
      }
      expect(await total(`endDate=${iso(-3 * DAY)}`)).toBe(2);
      await prune();
      expect((await farm.get('/stats')).total_readings).toBe(1442);
    });
  },
  { keepDays: 2 },
);
