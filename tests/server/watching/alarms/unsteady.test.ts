import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse, MINUTE, SECOND } from '../../../support/house';

describeServer('an alarm that keeps coming back', (server) => {
  it('stays open from its third return, until 15 minutes have all been inside', async () => {
    const { device, report, open } = await addHouse(server);
    for (let turn = 0; turn < 20; turn += 1) await report({ temperature: turn % 2 ? 29.4 : 30.1 });
    const alerts = await device.alerts();
    expect(alerts.map(({ details }) => details.unsteady)).toEqual([
      true,
      undefined,
      undefined,
      undefined,
    ]);
    expect(alerts[0].message).toContain('keeps coming back');

    for (let sent = 0; sent < 29; sent += 1)
      await report({ temperature: 25 + sent / 100 }, 30 * SECOND);
    expect(await open()).toEqual(['temperature_high']);
    await report({}, 30 * SECOND);
    expect(await open()).toEqual([]);
  });

  it('is a new alarm each time when it comes back seldom', async () => {
    const { device, report } = await addHouse(server, { settings: { offlineAfterSeconds: 3600 } });
    for (let turn = 0; turn < 12; turn += 1)
      await report({ temperature: turn % 2 ? 25 : 31 }, 4 * MINUTE);
    expect((await device.alerts()).map(({ resolved_reason }) => resolved_reason)).toEqual(
      Array(6).fill('back_inside'),
    );
  });

  it('does the same for a loose cable', async () => {
    const { device, report, open } = await addHouse(server);
    for (let turn = 0; turn < 32; turn += 1) await report({ co2: turn % 4 === 3 ? 600 : null });
    expect([(await device.alerts()).length, await open()]).toEqual([4, ['sensor_malfunction']]);
  });
});
