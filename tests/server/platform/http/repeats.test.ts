import { expect, it } from 'vitest';
import type { Caller } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';

const add = (farm: Caller, key: string, name = 'Office') =>
  farm.call('POST', '/displays', { body: { name }, headers: { 'idempotency-key': key } });

describeServer('a POST with an Idempotency-Key', (server) => {
  it('acts once, though its repeats come while it runs', async () => {
    const farm = await server.addFarm();
    const answers = [
      ...(await Promise.all([add(farm, 'a'), add(farm, 'a')])),
      await add(farm, 'a'),
    ];
    expect(answers.map(({ status }) => status)).toEqual([201, 201, 201]);
    expect(new Set(answers.map(({ body }) => body.token)).size).toBe(1);
    expect((await farm.get('/displays')).displays).toHaveLength(1);
  });

  it('is a new call with another key, body or caller', async () => {
    const [farm, other] = [await server.addFarm(), await server.addFarm()];
    const answers = await Promise.all([
      add(farm, 'b'),
      add(farm, 'c'),
      add(farm, 'b', 'Hall'),
      add(other, 'b'),
    ]);
    expect(new Set(answers.map(({ body }) => body.token)).size).toBe(4);
  });

  it('is tried again after a refusal', async () => {
    const farm = await server.addFarm();
    const body = { device_id: 'h1', device_serial: 'LATE-1', name: 'North' };
    const send = () => farm.call('POST', '/devices', { body, headers: { 'idempotency-key': 'd' } });
    expect((await send()).status).toBe(400);
    await server.addSerial({ device_serial: 'LATE-1' });
    expect((await send()).status).toBe(201);
  });
});
