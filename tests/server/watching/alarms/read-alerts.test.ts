import { expect, test } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse, MINUTE } from '../../../support/house';

describeServer('reading sensor alerts', (server) => {
  test('fifty are listed, all are counted, and each is marked read once', async () => {
    const { farm, sendOnly } = await addHouse(server, { settings: { offlineAfterSeconds: 7200 } });
    // Quicker swings would be one unsteady alarm.
    for (let step = 0; step < 104; step += 1) {
      await sendOnly({ temperature: step % 2 === 0 ? 31 : 29 }, 5 * MINUTE);
    }
    const { alerts, unread_count } = await farm.get('/sensor-alerts');
    expect([alerts.length, unread_count]).toEqual([50, 52]);

    const mark = async (path: string) => (await farm.put(`/sensor-alerts/${path}`)).updated_count;
    expect(await mark(`${alerts[0].id}/read`)).toBe(1);
    expect(await mark(`${alerts[0].id}/read`)).toBe(0);
    expect(await mark('mark-all-read')).toBe(51);
    expect((await farm.get('/sensor-alerts')).unread_count).toBe(0);
    expect((await (await farm.addToken()).get('/sensor-alerts')).unread_count).toBe(52);
  });
});
