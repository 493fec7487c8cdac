import { GUIDE_CURVES, type Guide } from '../../../domain/flocks/presets';
import { targetOn } from '../../../domain/flocks/stays';
import type { ByMetric } from '../../../domain/metrics/metrics';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../domain/time/durations';
import { ROUND } from './houses';

interface ClimateOptions {
  /** Houses with different seeds drift differently. */
  seed: number;
  /** The curve that the house is kept to. */
  preset: Guide;
  /** The flock's age at the time `ageAt`. With no such time, it never grows older. */
  ageDays: number;
  ageAt?: number;
  /** 1 is usual. More air carries off more gas. */
  ventilation: number;
}

/** The air at a time, with `heat` degrees added by failing fans. */
type Climate = (at: number, heat?: number) => ByMetric<number>;

/** The air stops changing with age here, so that a simulation can run for ever. */
const GROWN_AT_DAYS = 38;
const EMPTY_HOUSE_DEGREES = 19;
/** How long a house takes to air after the birds leave, and to warm up for the next. */
const CHANGEOVER_DAYS = 1.5;
const WARMEST_HOUR = 15;
const OUTDOOR_CO2_PPM = 420;

/** A fixed number from -1 to 1 for each seed and step. */
function scatter(seed: number, step: number): number {
  let bits = Math.imul(step ^ Math.imul(seed + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return (bits ^ (bits >>> 13)) / 2 ** 31;
}

function drift(seed: number, at: number, periodMs: number): number {
  const step = Math.floor(at / periodMs);
  const share = (1 - Math.cos((at / periodMs - step) * Math.PI)) / 2;
  return scatter(seed, step) * (1 - share) + scatter(seed, step + 1) * share;
}

/** From -1 to 1: the weather over days, the fans over an hour, and the sensor's own jitter. */
function wander(seed: number, at: number): number {
  return (
    0.55 * drift(seed, at, 31 * HOUR_MS) +
    0.33 * drift(seed, at, 50 * MINUTE_MS) +
    0.12 * drift(seed, at, MINUTE_MS / 2)
  );
}

function rounded(value: number, digits: number): number {
  return Math.round(value * 10 ** digits) / 10 ** digits;
}

const ZONE_OFFSET_MS = -new Date().getTimezoneOffset() * MINUTE_MS;

/** Zero at the day's warmest hour. */
function dayAngle(at: number): number {
  return (2 * Math.PI * (at + ZONE_OFFSET_MS - WARMEST_HOUR * HOUR_MS)) / DAY_MS;
}

export function outsideAt(at: number): number {
  return rounded(16 + 6 * Math.cos(dayAngle(at)) + 3 * wander(99, at), 1);
}

/** A meter's total after it has run for so long. Older birds drink more, and all most by day. */
export function waterAt(at: number, runningMs: number, ageDays: number): number {
  const litresAnHour = 60 + 8 * ageDays;
  return Math.round(
    litresAnHour * (runningMs / HOUR_MS + (0.7 * 12 * Math.sin(dayAngle(at))) / Math.PI),
  );
}

/** What the house is kept at, and how much bird is in it from 0 to 1. Before day 0 is the last round. */
function stageAt(preset: Guide, age: number): { target: number; grown: number } {
  const day = age < 0 ? age + ROUND.days : age;
  const target = targetOn(GUIDE_CURVES[preset], Math.max(day - 0.5, 0));
  const emptyFor = age < 0 ? day - ROUND.lastDay - 1 : 0;
  const left = 1 - Math.min(Math.max(emptyFor / CHANGEOVER_DAYS, 0), 1);
  const warmed = age < 0 ? Math.max(1 + age / CHANGEOVER_DAYS, 0) : 0;
  const brooding = targetOn(GUIDE_CURVES[preset], 0);
  return {
    target: target * left + brooding * warmed + EMPTY_HOUSE_DEGREES * (1 - left - warmed),
    grown: Math.min(day / GROWN_AT_DAYS, 1) * left,
  };
}

/**
 * A broiler house: cooler and damper as the birds grow, with more gas from them and their litter,
 * and aired most in the afternoon. It depends on time alone, so history meets the live readings.
 */
export function createClimate(options: ClimateOptions): Climate {
  const { seed, preset, ageDays, ageAt, ventilation } = options;
  return (at, heat = 0) => {
    const age = ageDays + (at - (ageAt ?? at)) / DAY_MS;
    const { target, grown } = stageAt(preset, age);
    const day = Math.cos(dayAngle(at));
    const noise = (channel: number): number => wander(seed * 4 + channel, at);

    const co2 = (650 + 650 * grown) * (1 - 0.18 * day + 0.16 * noise(2) + 0.05 * heat);
    const ammonia = (0.8 + 6 * grown ** 2) * (1 - 0.14 * day + 0.16 * noise(3));
    return {
      temperature: rounded(target + 0.5 * grown + (0.6 + grown) * day + 0.9 * noise(0) + heat, 1),
      humidity: rounded(54 + 7 * grown - 4 * day + 4 * noise(1) - 0.3 * heat, 1),
      co2: rounded(OUTDOOR_CO2_PPM + co2 / ventilation ** 1.3, 0),
      ammonia: rounded(ammonia / ventilation, 1),
    };
  };
}
