import { expect, it, onTestFinished } from 'vitest';
import { createApi, GOOD_AIR, type TestDevice } from '../../support/api';
import { describeEachDatabase } from '../../support/both-databases';
import { startBuiltServer } from '../../support/built-server';

const DEVICES = 4;
const SENDERS_A_DEVICE = 6;
const KILL_AFTER_ANSWERS = 300;

describeEachDatabase('a server that is killed under load', (newDatabase) => {
  it('has every reading that it answered, with its roll-ups and its alarm', {
    timeout: 120_000,
  }, async () => {
    const databaseUrl = await newDatabase();
    const server = await startBuiltServer({
      env: databaseUrl ? { FARM_DATABASE_URL: databaseUrl } : {},
    });
    onTestFinished(() => server.close());
    const farm = await createApi(server.url, server.adminPassword).addFarm();
    const answered = new Map<TestDevice, string[]>();
    while (answered.size < DEVICES) answered.set(await farm.addDevice(), []);

    let at = Date.now();
    let answers = 0;
    let killed: Promise<void> | undefined;
    async function sendUntilKilled(device: TestDevice, times: string[]) {
      while (!killed) {
        const timestamp = new Date(at++).toISOString();
        const body = { timestamp, ...GOOD_AIR, temperature: 35 };
        const answer = await device.call('POST', '/ingest', { body }).catch((error) => {
          if (!killed) throw error;
        });
        if (!answer) return;
        expect(answer.status).toBe(200);
        times.push(timestamp);
        if (++answers === KILL_AFTER_ANSWERS) killed = server.kill();
      }
    }
    const senders = [...answered].flatMap(([device, times]) =>
      Array.from({ length: SENDERS_A_DEVICE }, () => sendUntilKilled(device, times)),
    );
    await Promise.all(senders);
    await killed;
    await server.restart();

    for (const [device, times] of answered) {
      const stored = (await device.readings()).map(({ timestamp }) => timestamp);
      expect(times.filter((time) => !stored.includes(time))).toEqual([]);
      const stats = await farm.get(`/stats?device_id=${device.deviceId}`);
      expect(stats.total_readings).toBe(stored.length);
      const heat = (await device.alerts()).filter((each) => each.alert_type === 'temperature_high');
      expect(heat).toMatchObject([{ resolved_at: null }]);
    }
  });
});
