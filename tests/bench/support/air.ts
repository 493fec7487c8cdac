import type { Metric } from '../../../src/domain/metrics/metrics';
import { DAY_MS, HOUR_MS } from '../../../src/domain/time/durations';

export const STEP_MS = 30_000;

export type Sample = Record<Metric | 'timestamp', number>;

export const houseId = (house: number) => `house-${house}`;

/** From -0.5 to 0.5, and the same for the same seed. */
function noise(seed: number) {
  const mixed = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d);
  return (Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39) >>> 0) / 2 ** 32 - 0.5;
}

/**
 * Simulated air inside the default limits: a daily swing, and noise. From one reading to the next it
 * moves as real houses' logs do, with deviations of 0.28 °C, 0.8 %, 80 ppm of CO2 and 1.6 of ammonia.
 */
export function airAt(house: number, timestamp: number): Sample {
  const swing = Math.sin((2 * Math.PI * timestamp) / DAY_MS + house);
  const seed = (timestamp % 2 ** 28) * 4 + house * 7919;
  return {
    timestamp,
    temperature: Math.round(500 + 40 * swing + 14 * noise(seed)) / 20,
    humidity: Math.round(550 - 60 * swing + 20 * noise(seed + 1)) / 10,
    co2: Math.round(700 + 150 * swing + 200 * noise(seed + 2)),
    ammonia: Math.round(50 + 20 * swing + 40 * noise(seed + 3)) / 10,
  };
}

/** Each house has one in this many. */
const HOURS_TO_A_HOT_ONE = 241;

/** Times wander by up to a second. None falls on a whole hour, which the stores would count to different sides. */
export function samplesOf(house: number, from: number, count: number) {
  const first = from + 1000 * (1 + (house % 28));
  return Array.from({ length: count }, (_, step) => {
    const due = first + step * STEP_MS;
    const sample = airAt(house, due + Math.round(1000 * noise(due / 1000 + house)));
    const isHot = (Math.floor(due / HOUR_MS) + 7 * house) % HOURS_TO_A_HOT_ONE === 0;
    return isHot ? { ...sample, temperature: (20 * sample.temperature + 220) / 20 } : sample;
  });
}
