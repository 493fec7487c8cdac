import { expect, test } from 'vitest';
import { type HouseFacts, recommend } from '../../../src/domain/condition/recommendations';
import { DEFAULT_LIMITS } from '../../../src/domain/metrics/limits';
import { byMetric } from '../../../src/domain/metrics/metrics';
import { cardStatus } from '../../../src/domain/metrics/status';
import { GOOD_AIR } from '../../support/api';

function house(values: Partial<typeof GOOD_AIR> = {}, more: Partial<HouseFacts> = {}): HouseFacts {
  const air = { ...GOOD_AIR, ...values };
  const statuses = byMetric((metric) => cardStatus(metric, air[metric], DEFAULT_LIMITS));
  return { ...air, statuses, faults: {}, online: true, connection: 'online', ...more };
}

const offline = house({}, { online: false, connection: 'offline' });
const waiting = house({}, { online: false, connection: 'waiting' });
const adviceFor = (facts: HouseFacts) =>
  recommend(facts).map(({ code, urgency }) => `${code} ${urgency}`);

test.each([
  [{}, ['all_well none']],
  [{ temperature: 33 }, ['hot now']],
  [{ temperature: 33, humidity: 80 }, ['hot now']],
  [{ temperature: 33, humidity: 81 }, ['hot_and_humid now']],
  [{ temperature: 33, humidity: 30 }, ['hot_and_dry now']],
  [{ temperature: 33, co2: 3500, ammonia: 30 }, ['hot_and_stale now']],
  [{ temperature: 33, ammonia: 30 }, ['hot now', 'hot_and_ammonia now']],
  [{ temperature: 15 }, ['cold now']],
  [{ temperature: 15, humidity: 30 }, ['cold now']],
  [{ temperature: 15, ammonia: 30 }, ['cold_and_ammonia now']],
  [{ temperature: 15, ammonia: 12, co2: 2000, humidity: 80 }, ['cold_and_ammonia now']],
  [{ temperature: 15, co2: 2000 }, ['cold_and_stale now']],
  [{ temperature: 15, humidity: 80 }, ['cold_and_damp now']],
  [{ ammonia: 12, humidity: 75 }, ['wet_litter soon']],
  [{ ammonia: 30, humidity: 75 }, ['wet_litter now']],
  [{ ammonia: 12, co2: 2000 }, ['foul_air now']],
  [{ ammonia: 30 }, ['ammonia_high now']],
  [{ ammonia: 12 }, ['ammonia_rising soon']],
  [{ co2: 2000, humidity: 30 }, ['stale_air now', 'dry soon']],
  [{ humidity: 85 }, ['damp soon']],
])('%o calls for %o', (values, advice) => {
  expect(adviceFor(house(values))).toEqual(advice);
});

test('no mix of values outside their limits is called well, or given more than two things to do', () => {
  const mixes = [15, 25, 33].flatMap((temperature) =>
    [30, 55, 75, 90].flatMap((humidity) =>
      [600, 2000].flatMap((co2) =>
        [5, 12, 30].map((ammonia) => ({ temperature, humidity, co2, ammonia })),
      ),
    ),
  );
  const well = mixes.filter((mix) => recommend(house(mix))[0]?.code === 'all_well');
  expect(well).toEqual([GOOD_AIR]);
  expect(new Set(mixes.map((mix) => recommend(house(mix)).length))).toEqual(new Set([1, 2]));
});

test('a humidity of 5 % calls for a look at the sensor, not for misting', () => {
  expect(recommend(house({ humidity: 5 }, { faults: { humidity: 'SUSPICIOUS' } }))).toEqual([
    { code: 'check_sensor', urgency: 'soon', metrics: ['humidity'] },
  ]);
});

test('being blind to heat comes before a small trouble in the air', () => {
  const blind = house({ humidity: 75 }, { faults: { temperature: 'FAIL' } });
  expect(adviceFor(blind)).toEqual(['check_sensor now', 'damp soon']);
});

test('a silent house needs a visit, and one that never reported gets no advice', () => {
  expect(adviceFor(offline)).toEqual(['device_silent now']);
  expect(adviceFor(waiting)).toEqual([]);
});

test('a house that is minutes from a limit is not told to change nothing', () => {
  expect(adviceFor(house({}, { forecast: { side: 'high', limit: 30, minutes: 5 } }))).toEqual([]);
});

test('advice follows the flock and the mode of the house', () => {
  const flock = { id: 'a', preset: 'ross', day: 2, target: 28.7 } as const;
  const onTarget = { flock, statuses: house().statuses };
  expect(adviceFor(house({ temperature: 32 }, onTarget))).toEqual(['all_well none']);
  expect(adviceFor(house({ temperature: 36, humidity: 30 }, { flock }))).toEqual([
    'hot_chicks now',
  ]);
  expect(adviceFor(house({}, { rising_fast: true }))).toEqual(['rising_fast now']);
  expect(adviceFor(house({}, { heat_index: { value: 27, band: 'moderate' } }))).toEqual([
    'heat_stress soon',
  ]);
  expect(adviceFor(house({ temperature: 5 }, { mode: 'empty' }))).toEqual([]);
  expect(adviceFor({ ...offline, mode: 'paused' })).toEqual([]);
});
