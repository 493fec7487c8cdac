import { expect, it } from 'vitest';
import { GOOD_AIR } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, HOUR, MINUTE, SECOND } from '../../../support/house';

describeServer("a device's pace", (server) => {
  /** Lets the watchdog look just before each report, and gives how many alarms there have been. */
  async function alarmsAfter(
    reports: number,
    gapMs: number,
    send: (house: House) => Promise<unknown>,
  ) {
    const house = await addHouse(server);
    for (let sent = 0; sent < reports; sent += 1) {
      await server.pass(gapMs);
      await send(house);
    }
    return { ...house, count: (await house.device.alerts()).length };
  }
  type House = Awaited<ReturnType<typeof addHouse>>;

  it('counts a burst of messages as one report', async () => {
    const { count, device, open } = await alarmsAfter(8, 70 * SECOND, async ({ report }) => {
      for (let sent = 0; sent < 3; sent += 1) await report({}, 40);
    });
    expect(count).toBe(0);
    expect((await device.latest()).window_seconds).toBeCloseTo(175, 0);
    await server.pass(176 * SECOND);
    expect(await open()).toEqual(['device_offline']);
  });

  it('raises nothing in the first gaps of a new device that reports every five minutes', async () => {
    const { count, device } = await alarmsAfter(4, 5 * MINUTE, ({ device }) => device.send());
    expect(count).toBe(0);
    expect(await device.latest()).not.toHaveProperty('too_slow');
  });

  it('is learnt from one alarm when it is an hour, and is called too slow', async () => {
    const { count, device } = await alarmsAfter(6, HOUR, ({ device }) => device.send());
    expect(count).toBe(1);
    expect(await device.latest()).toMatchObject({ window_seconds: 9000, too_slow: true });
  });

  it('is that of its calls, when it gathers its readings', async () => {
    const send = ({ device }: House) =>
      device.send(
        [0, 1, 2, 3, 4].map((ago) => ({ timestamp: server.clock.iso(-ago * MINUTE), ...GOOD_AIR })),
      );
    const { count } = await alarmsAfter(8, 5 * MINUTE, send);
    expect(count).toBe(2);
  });

  it('leaves a slower sensor its first gaps too', async () => {
    const { device, sendOnly } = await addHouse(server);
    for (let step = 0; step < 40; step += 1) {
      await sendOnly({ temperature: 25, co2: step % 10 === 0 ? 600 : undefined }, 30 * SECOND);
    }
    expect(await device.alerts()).toEqual([]);
  });

  it('shows an unknown one offline after a minute, and alarms after 30', async () => {
    const { device, report, open } = await addHouse(server);
    await report();
    await server.pass(30 * MINUTE - 1);
    expect([(await device.latest()).online, await open()]).toEqual([false, []]);
    await server.pass(1);
    expect(await open()).toEqual(['device_offline']);
  });

  it('is soon known of a device that never pauses', async () => {
    const { report, open } = await addHouse(server);
    for (let sent = 0; sent < 17; sent += 1) await report({}, 2 * SECOND);
    await server.pass(MINUTE);
    expect(await open()).toEqual(['device_offline']);
  });
});
