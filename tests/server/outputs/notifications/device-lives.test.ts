import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { lives } from '../../../support/device-lives';
import { addHouse, kindsOf } from '../../../support/house';
import { addWebhook, LOOPBACK_ALLOWED } from '../../../support/listeners';

describeServer(
  "over a device's random life",
  (server) => {
    it('alarms are single, outlast silences and restarts, and are each told once', {
      timeout: 120_000,
    }, async () => {
      let alarmCount = 0;
      for (const life of fc.sample(lives(40), { seed: 4, numRuns: 3 })) {
        const { farm, device, set } = await addHouse(server);
        const hook = await addWebhook(farm);
        let open: Json[] = [];
        for (const happening of life) {
          if (happening.type === 'restart') await server.restart(happening.afterMs);
          else await server.deliver(happening.afterMs);
          if (happening.type === 'reading') {
            const body = { ...happening.values, timestamp: server.clock.iso(-happening.lateMs) };
            await device.call('POST', '/ingest', { body });
          } else if (happening.type === 'settings') {
            await set(happening.settings);
          } else if (happening.type === 'acknowledge' && open[0]) {
            await farm.post(`/sensor-alerts/${open[0].id}/acknowledge`);
          }

          const before = open.map(({ id }) => id);
          open = (await farm.summary()).alarms;
          expect(kindsOf(open)).toEqual([...new Set(kindsOf(open))]);
          if (happening.type === 'reading' || happening.type === 'settings') continue;
          expect(open.map(({ id }) => id)).toEqual(expect.arrayContaining(before));
        }

        await farm.delete(device.path);
        await server.deliver();
        const ids = (await farm.get('/sensor-alerts?limit=1000')).alerts
          .map(({ id }: Json) => id)
          .sort();
        for (const type of ['raised', 'resolved']) {
          const told = hook.events().filter(({ event }) => event === type);
          expect(
            told.flatMap(({ alert, alerts = [alert] }) => alerts.map(({ id }: Json) => id)).sort(),
          ).toEqual(ids);
        }
        alarmCount += ids.length;
      }
      expect(alarmCount).toBeGreaterThan(20);
    });
  },
  LOOPBACK_ALLOWED,
);
