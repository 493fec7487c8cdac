import { isInSensorRange, type Metric } from './metrics';

export const LIMIT_NAMES = [
  'temperatureHigh',
  'temperatureLow',
  'humidityHigh',
  'humidityLow',
  'co2High',
  'ammoniaHigh',
  'ammoniaWarning',
] as const;

export type LimitName = (typeof LIMIT_NAMES)[number];

export type Limits = Record<LimitName, number>;

export const DEFAULT_LIMITS: Readonly<Limits> = {
  temperatureHigh: 30,
  temperatureLow: 20,
  humidityHigh: 70,
  humidityLow: 40,
  co2High: 1000,
  ammoniaHigh: 25,
  ammoniaWarning: 10,
};

export const LIMIT_METRICS: Record<LimitName, Metric> = {
  temperatureHigh: 'temperature',
  temperatureLow: 'temperature',
  humidityHigh: 'humidity',
  humidityLow: 'humidity',
  co2High: 'co2',
  ammoniaHigh: 'ammonia',
  ammoniaWarning: 'ammonia',
};

const ORDERED_PAIRS: readonly [lower: LimitName, upper: LimitName][] = [
  ['temperatureLow', 'temperatureHigh'],
  ['humidityLow', 'humidityHigh'],
  ['ammoniaWarning', 'ammoniaHigh'],
];

/** The limits of one metric. */
export interface Band {
  low?: number;
  warning?: number;
  high: number;
}

export function bandOf(metric: Metric, limits: Limits): Band {
  switch (metric) {
    case 'temperature':
      return { low: limits.temperatureLow, high: limits.temperatureHigh };
    case 'humidity':
      return { low: limits.humidityLow, high: limits.humidityHigh };
    case 'co2':
      return { high: limits.co2High };
    case 'ammonia':
      return { warning: limits.ammoniaWarning, high: limits.ammoniaHigh };
  }
}

type LimitProblem =
  | { code: 'limit_out_of_range'; field: LimitName }
  | { code: 'limits_out_of_order'; field: LimitName; upper: LimitName };

export function findLimitProblems(limits: Limits): LimitProblem[] {
  const outOfRange = LIMIT_NAMES.filter(
    (name) => !isInSensorRange(LIMIT_METRICS[name], limits[name]),
  );
  const outOfOrder = ORDERED_PAIRS.filter(([lower, upper]) => limits[lower] >= limits[upper]);
  return [
    ...outOfRange.map((field) => ({ code: 'limit_out_of_range' as const, field })),
    ...outOfOrder.map(([field, upper]) => ({ code: 'limits_out_of_order' as const, field, upper })),
  ];
}

/** Limits that hold from a time until the next entry. */
export interface DatedLimits {
  from: number;
  limits: Limits;
}

/** What the device's settings said, which a flock may override. `history` is oldest first. */
export function ownLimitsAt(history: readonly DatedLimits[], at: number): Limits {
  let found: Limits = DEFAULT_LIMITS;
  for (const entry of history) {
    if (entry.from > at) break;
    found = entry.limits;
  }
  return found;
}

/** Those that were set last hold, even on a clock that has been set back to before then. */
export function newestLimits(history: readonly DatedLimits[]): Limits {
  return history[history.length - 1]?.limits ?? DEFAULT_LIMITS;
}
