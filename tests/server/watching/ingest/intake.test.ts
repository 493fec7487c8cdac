import { expect, it } from 'vitest';
import { decodeMessage } from '../../../../src/server/watching/ingest/decode';
import { createIntake } from '../../../../src/server/watching/ingest/intake';

it('a device with 10,000 messages waiting for a stalled disk is told to slow down', async () => {
  const intake = createIntake(() => new Promise(() => {}));
  const message = { text: '{"co2":600}' };
  const delivery = { device: 1, message, batch: decodeMessage(message, 0) };
  const refused: unknown[] = [];
  for (let sent = 0; sent < 10_000; sent += 1) {
    intake.live(delivery, 0).catch((error) => refused.push(error));
  }
  await expect(intake.live(delivery, 0)).rejects.toMatchObject({ code: 'rate_limited' });
  expect(refused).toEqual([]);
});
