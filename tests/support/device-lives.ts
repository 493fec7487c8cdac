import fc from 'fast-check';
import { METRICS } from '../../src/domain/metrics/metrics';

const one = fc.constantFrom;
const afterMs = one(1000, 10_000, 10_000, 30_000, 90_000, 20 * 60_000, 50 * 60_000);

/** Good values, values about each limit, failures, and metrics left out. */
const mixed = fc.record(
  {
    temperature: one(25, 29.8, 30.6, 33, 19, 20.2, null, -127, 85),
    humidity: one(55, 69, 75, 35, null, 0),
    co2: one(600, 950, 1200, 2500, 0, -999),
    ammonia: one(5, 12, 24.5, 30, null),
  },
  { requiredKeys: [] },
);

const allFailed = fc.dictionary(one(...METRICS), one(null), { minKeys: 1, noNullPrototype: true });
const values = fc.oneof({ weight: 2, arbitrary: mixed }, { weight: 1, arbitrary: allFailed });

const settings = fc.record({
  temperatureHigh: one(28, 30, 34),
  alarmDelaySeconds: one(0, 60),
  offlineAfterSeconds: one(null, 5, 600),
  notFitted: fc.subarray([...METRICS], { maxLength: 1 }),
});

const happening = fc.oneof(
  {
    weight: 10,
    arbitrary: fc.record({
      type: one('reading'),
      afterMs,
      values,
      lateMs: one(0, 0, 0, 3_600_000),
    }),
  },
  { weight: 2, arbitrary: fc.record({ type: one('silence', 'restart', 'acknowledge'), afterMs }) },
  { weight: 1, arbitrary: fc.record({ type: one('settings'), afterMs, settings }) },
);

export type Happening = typeof happening extends fc.Arbitrary<infer Each> ? Each : never;

/** What can happen to one device, in any order. */
export const lives = (length: number) =>
  fc.array(happening, { minLength: 1, maxLength: length, size: 'max' });

const use = fc.oneof(
  fc.record({
    type: one('mode'),
    afterMs,
    mode: one('stocked', 'empty', 'paused'),
    minutes: one(1, 30),
  }),
  fc.record({ type: one('flock'), afterMs, age: one(0, 2, 5, 30, null) }),
);

export type FlockHappening =
  Happening | (typeof use extends fc.Arbitrary<infer Each> ? Each : never);

/** The same, with flocks that come and go, and pauses. An age of null ends the flock. */
export const flockLives = (length: number) =>
  fc.array(fc.oneof({ weight: 7, arbitrary: happening }, { weight: 1, arbitrary: use }), {
    minLength: 1,
    maxLength: length,
    size: 'max',
  });
