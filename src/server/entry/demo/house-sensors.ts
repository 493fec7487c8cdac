import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS, toIso } from '../../../domain/time/durations';
import type { Sensors, StampedReading, Values } from '../client/simulated-device';
import { createClimate, outsideAt, waterAt } from './climate';
import { HISTORY_DAYS, type House, PROBES, WEATHER_HOUSE } from './houses';

export interface HouseSensors extends Sensors {
  read(at: number): Values | 'silent';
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

const POWER_CUTS: Spells = {
  past: { everyMs: 9 * DAY_MS, fromMs: 6 * DAY_MS, forMs: HOUR_MS },
  live: { everyMs: 9 * MINUTE_MS, fromMs: 2 * MINUTE_MS, forMs: 100 * SECOND_MS },
};

/** The share of a power cut that passes before the generator starts. */
const GENERATOR_LAG_SHARE = 0.3;
/** The share of a hot spell's heat that reaches the middle from the far end. */
const MIDDLE_SHARE = 0.2;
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
      const { trouble } = house;
      const sinceStartMs = at - startedAt;
      if (trouble === 'goes silent at times' && progress(SILENCES, sinceStartMs) !== null)
        return 'silent';
      const heat = trouble === 'runs hot now and then' ? extraHeat(sinceStartMs) : 0;
      const cut = trouble === 'loses its mains' ? progress(POWER_CUTS, sinceStartMs) : undefined;
      return {
        ...climate(at, heat * MIDDLE_SHARE),
        // A faulty SCD4x gives 0 ppm beside good temperature and humidity.
        ...(trouble === 'has a failed CO2 sensor' && at >= failsAt && { co2: 0 }),
        ...(cut !== undefined && {
          mains: cut === null,
          generator: (cut ?? 0) > GENERATOR_LAG_SHARE,
        }),
        water: waterAt(at, at - startedAt + HISTORY_MS + DAY_MS, house.ageDays),
        sensors: {
          front: { temperature: climate(at - MINUTE_MS, PROBES.front.warmer).temperature },
          back: { temperature: climate(at + MINUTE_MS, PROBES.back.warmer + heat).temperature },
          ...(house.deviceId === WEATHER_HOUSE && { outside: { temperature: outsideAt(at) } }),
        },
      };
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
