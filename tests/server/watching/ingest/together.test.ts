import { expect, it } from 'vitest';
import type { Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { kindsOf } from '../../../support/house';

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

describeServer('a long batch', (server) => {
  it('is kept as its readings are when they come a few at a time', async () => {
    const farm = await server.addFarm();
    const [atOnce, inTurn] = [await farm.addDevice(), await farm.addDevice()];
    // Each time comes twice, and the temperature stands still for long enough to be stuck.
    const batch = Array.from({ length: 700 }, (_, step) => {
      const timestamp = server.clock.iso((step - 700) * 50_000);
      return [
        { timestamp, temperature: step < 200 ? 20 + step / 100 : 24.5, co2: step % 9 ? 600 : 0 },
        { timestamp, temperature: 29, humidity: 40 + (step % 20) },
      ];
    }).flat();

    expect(await atOnce.send(batch)).toMatchObject({ accepted: 1400, duplicates: 0 });
    for (let at = 0; at < batch.length; at += 175) await inTurn.send(batch.slice(at, at + 175));

    const keptBy = async (device: typeof atOnce) => {
      const { readings: hours } = await farm.get(`${device.path}/readings?interval=hour`);
      const rows = [...(await device.readings()), ...hours];
      return rows.map(({ id, device_id, device_name, house_id, sensors, ...kept }) => ({
        ...kept,
        sensors: sensors?.map(({ id, ...sensor }: Json) => sensor),
      }));
    };
    const kept = await keptBy(atOnce);
    expect(kept.filter(({ faults }) => faults?.temperature === 'SUSPICIOUS')).toHaveLength(356);
    expect(kept).toEqual(await keptBy(inTurn));
  });
});
