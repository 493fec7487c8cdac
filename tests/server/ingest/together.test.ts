import { expect, it } from 'vitest';
import { describeServer } from '../../support/both-databases';
import { kindsOf } from '../../support/house';

describeServer('calls that share a commit', (server) => {
  it('each get their own receipt, and build on the calls of their device before them', async () => {
    const farm = await server.addFarm();
    // Between them, these fill statements of every size.
    const sizes = [1, 7, 341];
    const devices = await Promise.all(sizes.map(() => farm.addDevice()));
    const batchOf = (size: number, values: object) =>
      Array.from({ length: size }, (_, ago) => ({
        timestamp: server.clock.iso(-ago * 100),
        ...values,
      }));
    const receipts = await Promise.all(
      devices.map(({ send }, index) =>
        Promise.all(
          [{ co2: 1500 }, { co2: 1500 }, { humidity: 50 }].map((values) =>
            send(batchOf(sizes[index], values)),
          ),
        ),
      ),
    );

    for (const [index, device] of devices.entries()) {
      const size = sizes[index];
      expect(receipts[index].map(({ accepted }) => accepted).sort()).toEqual([0, size, size]);
      expect(await device.readings()).toMatchObject(Array(size).fill({ co2: 1500, humidity: 50 }));
      expect(await farm.get(`/stats?device_id=${device.id}`)).toMatchObject({
        total_readings: size,
        co2: { count: size, mean: 1500 },
        humidity: { count: size, mean: 50 },
      });
      expect(kindsOf(await device.alerts())).toEqual(['co2_high']);
    }
  });
});
