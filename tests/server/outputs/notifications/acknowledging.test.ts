import { expect, it } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { MINUTE } from '../../../support/house';
import { addWatchedHouse, addWebhook, LOOPBACK_ALLOWED } from '../../../support/listeners';

describeServer(
  'an acknowledged alarm',
  (server) => {
    it('keeps who, when and the note, of which a partner sees only when', async () => {
      const { farm, read, acknowledge, timeline } = await addWatchedHouse(server);
      await read({ temperature: 35 });
      const acknowledged_at = server.clock.iso();
      await acknowledge();
      server.clock.advance(MINUTE);
      const { alert } = await acknowledge({ note: 'Fan belt changed' });
      const answer = {
        acknowledged_at,
        acknowledged_by: farm.username,
        acknowledged_note: 'Fan belt changed',
      };
      expect(alert).toMatchObject({ ...answer, is_read: false, resolved_at: null });

      const partner = await farm.addToken({ kind: 'embed' });
      expect((await partner.get('/dashboard/summary')).alarms).toMatchObject([
        { acknowledged_at, acknowledged_by: null, acknowledged_note: null },
      ]);
      await read();
      expect(await timeline()).toMatchObject([
        { type: 'raised', value: 35 },
        { type: 'acknowledged', by: farm.username, note: null },
        { type: 'delivery', status: 'delivered' },
        { type: 'noted', note: 'Fan belt changed' },
        { type: 'resolved' },
      ]);
    });

    it.for([
      ['temperature', 30.6, 32.5, 32.6],
      ['temperature', 19, 17.1, 17],
      ['co2', 1200, 2199, 2200],
      ['ammonia', 26, 35.9, 36],
    ] as const)(
      'for %s at %d is quiet at %d and sounds again at %d',
      async ([metric, start, near, worse]) => {
        const house = await addWatchedHouse(server);
        const hook = await addWebhook(house.farm);
        await house.read({ [metric]: start });
        const { alert } = await house.acknowledge({ note: 'Looking' });
        await house.read({ [metric]: near });
        expect(house.browser.requests).toHaveLength(1);

        await house.read({ [metric]: worse });
        expect((await house.farm.summary()).alarms).toMatchObject([
          {
            id: alert.id,
            acknowledged_at: null,
            sounded_again: 'worsened',
            sounded_at: server.clock.iso(),
          },
        ]);
        await server.deliver(5 * MINUTE);
        expect((await house.browser.messages()).map(({ event }) => event)).toEqual([
          'raised',
          'worsened',
          'reminder',
        ]);
        expect(hook.events()).toMatchObject([
          { event: 'raised' },
          { event: 'acknowledged', alert: { acknowledged_note: 'Looking' } },
          { event: 'worsened', value: worse },
          { event: 'reminder' },
        ]);
      },
    );

    it('sounds again when it is still open after 45 minutes, across a restart', async () => {
      const house = await addWatchedHouse(server);
      await house.read({ temperature: 31 });
      await house.acknowledge();
      await server.restart(MINUTE);
      await server.deliver(44 * MINUTE - 1);
      expect((await house.newest()).sounded_again).toBeNull();
      await server.deliver(1);
      expect(await house.newest()).toMatchObject({
        acknowledged_at: null,
        sounded_again: 'still_open',
      });
      expect(await house.browser.heard()).toEqual([
        'raised temperature_high',
        'still_open temperature_high',
      ]);
    });

    it('sounds again when a sensor fault spreads to the temperature', async () => {
      const house = await addWatchedHouse(server);
      for (let turn = 0; turn < 3; turn++) await house.read({ co2: null });
      await house.acknowledge();
      for (let turn = 0; turn < 3; turn++) await house.read({ co2: null, temperature: null });
      expect(await house.browser.messages()).toMatchObject([
        { event: 'raised', type: 'warning' },
        { event: 'worsened', type: 'critical' },
      ]);
    });
  },
  LOOPBACK_ALLOWED,
);
