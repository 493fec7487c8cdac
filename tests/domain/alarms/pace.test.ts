import fc from 'fast-check';
import { expect, it } from 'vitest';
import { thinBacklog } from '../../../src/domain/alarms/pace';
import { takeCall } from '../../../src/domain/alarms/watch';
import { newHouseState } from '../../../src/domain/alarms/watch-state';
import { judgeReading } from '../../../src/domain/metrics/faults';
import { METRICS } from '../../../src/domain/metrics/metrics';
import { NEW_RULES } from './rules';

const NOW = Date.UTC(2026, 0, 2);

const sent = fc.record(
  {
    secondsAgo: fc.integer({ min: 0, max: 86_400 }),
    temperature: fc.integer({ min: 15, max: 40 }),
    co2: fc.integer({ min: 0, max: 2000 }),
  },
  { requiredKeys: ['secondsAgo'] },
);

it('a thinned backlog leaves a device exactly where the whole one does', () => {
  const selector = ({ secondsAgo }: { secondsAgo: number }) => secondsAgo;
  const batches = fc.uniqueArray(sent, { selector, minLength: 60, maxLength: 200 });
  const property = fc.property(batches, fc.constantFrom(0, 86_400_000), (batch, lateMs) => {
    const now = NOW + lateMs;
    const whole = batch
      .map(({ secondsAgo, ...raw }) => {
        const at = NOW - secondsAgo * 1000;
        return { at, values: judgeReading(at, raw, null).values };
      })
      .sort((a, b) => a.at - b.at);
    const thinned = thinBacklog(whole.toReversed(), METRICS, now);
    const after = (readings: typeof whole) =>
      takeCall(newHouseState(), NEW_RULES, { device: 1, readings, clockOffsetMs: 0 }, now);

    expect(thinned.length).toBeLessThan(whole.length);
    expect(after(thinned)).toEqual(after(whole));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
