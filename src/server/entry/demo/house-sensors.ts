import type { RawValues } from '../../../domain/metrics/faults';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS, toIso } from '../../../domain/time/durations';
import type { Sensors, StampedReading } from '../client/simulated-device';
import { createClimate } from './climate';
import { HISTORY_DAYS, type House } from './houses';

export interface HouseSensors extends Sensors {
  read(at: number): RawValues | 'silent';
}

/** Something that comes back every `everyMs`, from `fromMs` into each round, for `forMs`. */
interface Cycle {
  everyMs: number;
  fromMs: number;
  forMs: number;
}

/** Days apart in the history, and minutes apart once someone is watching. */
interface Spells {
  past: Cycle;
  live: Cycle;
}

const HOT_SPELLS: Spells = {
  past: { everyMs: 4.3 * DAY_MS, fromMs: 3.6 * DAY_MS, forMs: 2 * HOUR_MS },
  live: { everyMs: 6 * MINUTE_MS, fromMs: 0, forMs: 3 * MINUTE_MS },
};

const SILENCES: Spells = {
  past: { everyMs: 11 * DAY_MS, fromMs: 10.5 * DAY_MS, forMs: 3 * HOUR_MS },
  live: { everyMs: 7 * MINUTE_MS, fromMs: 60 * SECOND_MS, forMs: 2 * MINUTE_MS },
};

const HOT_SPELL_DEGREES = 9;
/** The share of a hot spell that is spent warming up, and again cooling down. */
const RAMP_SHARE = 0.2;
const SENSOR_FAILED_SINCE_MS = 90 * MINUTE_MS;
const RESET_HELPS_FOR_MS = 3 * MINUTE_MS;
const HISTORY_MS = HISTORY_DAYS * DAY_MS;
const OLD_HISTORY_STEP_MS = 5 * MINUTE_MS;

/** How far through a spell we are, from 0 to 1, or null between spells. */
function progress(spells: Spells, sinceStartMs: number): number | null {
  const { everyMs, fromMs, forMs } = sinceStartMs < 0 ? spells.past : spells.live;
  const intoRound = ((sinceStartMs % everyMs) + everyMs) % everyMs;
  const share = (intoRound - fromMs) / forMs;
  return share >= 0 && share < 1 ? share : null;
}

function extraHeat(sinceStartMs: number): number {
  const share = progress(HOT_SPELLS, sinceStartMs) ?? 0;
  return HOT_SPELL_DEGREES * Math.min(share / RAMP_SHARE, 1, (1 - share) / RAMP_SHARE);
}

/** What a house's sensors say at any time, before or after the demo's start. */
export function houseSensors(house: House, seed: number, startedAt: number): HouseSensors {
  const climate = createClimate({
    ...house,
    seed,
    ageAt: new Date(startedAt).setHours(0, 0, 0, 0),
  });
  let failsAt = startedAt - SENSOR_FAILED_SINCE_MS;
  return {
    read(at) {
      switch (house.trouble) {
        case 'runs hot now and then':
          return climate(at, extraHeat(at - startedAt));
        case 'has a failed CO2 sensor':
          // A faulty SCD4x gives 0 ppm beside good temperature and humidity.
          return at < failsAt ? climate(at) : { ...climate(at), co2: 0 };
        case 'goes silent at times':
          return progress(SILENCES, at - startedAt) === null ? climate(at) : 'silent';
        case undefined:
          return climate(at);
      }
    },
    reinitialise(at) {
      failsAt = at + RESET_HELPS_FOR_MS;
    },
  };
}

/** Thirty days up to `until`: a reading every five minutes, and every minute in the last day. */
export function houseHistory(sensors: HouseSensors, until: number): StampedReading[] {
  const readings: StampedReading[] = [];
  let at = until - HISTORY_MS;
  while (at < until) {
    const values = sensors.read(at);
    if (values !== 'silent') readings.push({ timestamp: toIso(at), ...values });
    at += at < until - DAY_MS ? OLD_HISTORY_STEP_MS : MINUTE_MS;
  }
  return readings;
}
