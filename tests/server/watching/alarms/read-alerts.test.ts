import { expect, test } from 'vitest';
import { describeServer } from '../../../support/both-databases';
import { addHouse } from '../../../support/house';

describeServer('reading sensor alerts', (server) => {
  test('fifty are listed, all are counted, and each is marked read once', async () => {
    const { farm, device } = await addHouse(server);
    const swings = Array.from({ length: 104 }, (_, step) => ({
      timestamp: server.clock.iso(step - 104),
      temperature: step % 2 === 0 ? 35 : 25,
    }));
    await device.send(swings);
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
