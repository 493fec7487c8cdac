import { afterAll, bench } from 'vitest';
import { GOOD_AIR } from '../support/api';
import { startTestServer } from '../support/test-server';

const DEVICES = 60;
const READINGS_A_DAY = 2880;

const server = await startTestServer({ frozenAt: Date.parse('2026-06-10T12:00:00Z') });
afterAll(() => server.close());
const farm = await server.addFarm();

for (let number = 0; number < DEVICES; number += 1) {
  const day = Array.from({ length: READINGS_A_DAY }, (_, ago) => ({
    ...GOOD_AIR,
    timestamp: server.clock.iso(-ago * 30_000),
    temperature: 24 + (ago % 20) / 10,
    // One device in ten has a fault in every reading.
    humidity: number % 10 === 0 ? 5 : 55,
  }));
  await (await farm.addDevice()).send(day);
}

const options = { iterations: 20, time: 0 };
bench('the summary', () => farm.summary(), options);
bench('the health of all devices', () => farm.get('/devices/health'), options);
