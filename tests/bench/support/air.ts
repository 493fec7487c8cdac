import type { Metric } from '../../../src/domain/metrics/metrics';
import { DAY_MS } from '../../../src/domain/time/durations';

export const STEP_MS = 30_000;

export type Sample = Record<Metric | 'timestamp', number>;

export const houseId = (house: number) => `house-${house}`;

/** From -0.5 to 0.5, and the same for the same seed. */
function noise(seed: number) {
  const mixed = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d);
  return (Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39) >>> 0) / 2 ** 32 - 0.5;
}

/** Simulated air inside the default limits: a daily swing and noise, at a sensor's precision. */
export function airAt(house: number, timestamp: number): Sample {
  const swing = Math.sin((2 * Math.PI * timestamp) / DAY_MS + house);
  const seed = (timestamp % 2 ** 28) * 4 + house * 7919;
  return {
    timestamp,
    temperature: Math.round(250 + 20 * swing + 6 * noise(seed)) / 10,
    humidity: Math.round(550 - 60 * swing + 20 * noise(seed + 1)) / 10,
    co2: Math.round(700 + 150 * swing + 60 * noise(seed + 2)),
    ammonia: Math.round(50 + 20 * swing + 8 * noise(seed + 3)) / 10,
  };
}

/** No reading falls on a whole hour, which the stores would count to different sides. */
export function samplesOf(house: number, from: number, count: number) {
  const first = from + 1000 * (1 + (house % 29));
  return Array.from({ length: count }, (_, step) => airAt(house, first + step * STEP_MS));
}
