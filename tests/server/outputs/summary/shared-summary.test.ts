import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { GOOD_AIR } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';

describeServer('requests that one change releases together', (server) => {
  it('are each told what they would have been told alone', async () => {
    const farm = await server.addFarm();
    const [hot, other] = [await farm.addDevice(), await farm.addDevice()];
    const display = async (seconds: number) =>
      server.as((await farm.post('/displays', { name: 'TV', settings: { seconds } })).token);
    const callers = [
      farm,
      await display(20),
      await display(40),
      await farm.addToken({ kind: 'embed' }),
      await farm.addToken({ kind: 'embed', devices: [hot.id] }),
      await farm.addToken({ kind: 'embed', devices: [other.id] }),
    ];
    const { version } = await farm.summary();
    const held = callers.map(({ get }) => get(`/dashboard/summary?wait=30&since=${version}`));
    await sleep(40);
    await hot.send({ ...GOOD_AIR, temperature: 38 });

    const together = await Promise.all(held);
    expect(together).toEqual(
      await Promise.all(callers.map(({ get }) => get('/dashboard/summary'))),
    );
    expect(together.map(({ alarms }) => alarms.length)).toEqual([1, 1, 1, 1, 1, 0]);
    expect(together[1].display).not.toEqual(together[2].display);
  });
});
