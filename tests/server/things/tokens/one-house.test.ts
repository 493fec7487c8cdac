import { expect, it } from 'vitest';
import { GOOD_AIR } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { MINUTE } from '../../../support/house';
import { prepareRoutes } from '../../../support/routes';

describeServer('A token for one house', (server) => {
  it.each(['embed', 'display'])(
    'of kind %s learns nothing of another from any route',
    async (kind) => {
      const { farm, device, routes } = await prepareRoutes(server);
      const token = await farm.addToken({ kind, devices: [device.id] });
      const range = `startDate=${server.clock.iso(-60 * MINUTE)}&endDate=${server.clock.iso()}`;
      const paths = routes
        .filter(({ method }) => method === 'GET')
        .flatMap(({ path }) => [path, `${path}?${range}&interval=minute&sensorType=temperature`]);

      async function everyAnswer(caller: typeof token | typeof farm) {
        const answers: Record<string, string> = {};
        for (const path of paths) {
          const { status, body, headers } = await caller.call('GET', path);
          const seen = JSON.stringify([status, headers.get('x-total-count'), body]);
          answers[path] = seen.replace(/"version":\d+/, '');
        }
        return answers;
      }

      await everyAnswer(token);
      const [before, ownerBefore] = [await everyAnswer(token), await everyAnswer(farm)];
      const other = await farm.addDevice({ device_id: 'other-house' });
      await other.sendHistory([{ timestamp: server.clock.iso(-30 * MINUTE), ...GOOD_AIR }]);
      await other.send({ temperature: 41.25, humidity: null, co2: 4321, ammonia: 60 });

      expect(await everyAnswer(token)).toEqual(before);
      const ownerAfter = await everyAnswer(farm);
      for (const path of [
        '/dashboard/summary',
        '/readings',
        '/readings/export.csv',
        '/sensor-alerts',
      ]) {
        expect(before[path], path).toMatch(/^\[200/);
        expect(ownerAfter[path], `the owner's ${path}`).not.toBe(ownerBefore[path]);
      }

      for (const { path } of routes.filter(({ method }) => method === 'GET')) {
        const aimed = `${path.replace(device.id, other.id).replace(device.houseId, other.houseId)}?device_id=other-house&house_id=${other.houseId}&search=41.25`;
        const { body } = await token.call('GET', aimed);
        expect(JSON.stringify(body), aimed).not.toMatch(/41\.25|4321/);
      }
    },
  );

  it("shows its last use to within a minute, and an issuer shows its tokens' use", async () => {
    const farm = await server.addFarm();
    const issuer = await farm.addToken({ kind: 'issuer' });
    const lastUse = async () => (await farm.get('/access-tokens')).tokens[0].last_used_at;
    expect(await lastUse()).toBeNull();

    const issued = await issuer.post('/access-tokens', { name: 'Visitor', kind: 'embed' });
    expect(await lastUse()).toBe(server.clock.iso());
    server.clock.advance(5 * MINUTE);
    await server.as(issued.token).get('/dashboard/summary');
    expect(await lastUse()).toBe(server.clock.iso());
  });
});
