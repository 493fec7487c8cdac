import type { LimitRule, METRIC_TABLE } from './metric-table';
import { ALL_METRICS, type AnyMetric, factsOf, isInSensorRange, type Metric } from './metrics.ts';

type RulesOf<Name extends AnyMetric> = Name extends unknown
  ? (typeof METRIC_TABLE)[Name] extends { limits: infer Rules }
    ? Rules
    : never
  : never;
type KeysOf<Each> = Each extends unknown ? keyof Each : never;
type NamesOf<Rules> = Rules extends Record<string, { limit: infer Name }> ? Name : never;

export type LimitAlarmKind = KeysOf<RulesOf<AnyMetric>>;
type AnyLimitName = NamesOf<RulesOf<AnyMetric>>;
/** Those that every house has. */
export type LimitName = NamesOf<RulesOf<Metric>>;
export type OptionalLimitName = Exclude<AnyLimitName, LimitName>;

export type Limits = Record<LimitName, number> & Partial<Record<OptionalLimitName, number | null>>;

type MetricLimit = LimitRule<AnyLimitName, LimitAlarmKind> & { metric: AnyMetric };

export const LIMIT_ALARMS = Object.fromEntries(
  ALL_METRICS.flatMap((metric) =>
    Object.entries(factsOf(metric).limits ?? {}).map(([kind, rule]) => [kind, { ...rule, metric }]),
  ),
) as Record<LimitAlarmKind, MetricLimit>;

export const LIMIT_ALARM_KINDS = Object.keys(LIMIT_ALARMS) as LimitAlarmKind[];

/** The alarm that a value of this status raises, if it is past a limit. */
export function limitAlarmOf(metric: AnyMetric, status: string): LimitAlarmKind | undefined {
  return LIMIT_ALARM_KINDS.find(
    (kind) => LIMIT_ALARMS[kind].metric === metric && kind.endsWith(`_${status}`),
  );
}

const RULES = Object.values(LIMIT_ALARMS);
const [USUAL, OPTIONAL] = [true, false].map((has) =>
  RULES.filter((rule) => 'usual' in rule === has),
);

export const ALL_LIMIT_NAMES: AnyLimitName[] = RULES.map(({ limit }) => limit);
export const LIMIT_NAMES = USUAL?.map(({ limit }) => limit) as LimitName[];
export const OPTIONAL_LIMIT_NAMES = OPTIONAL?.map(({ limit }) => limit) as OptionalLimitName[];

export const DEFAULT_LIMITS = Object.fromEntries(
  USUAL?.map(({ limit, usual }) => [limit, usual]) ?? [],
) as Readonly<Limits>;

export const LIMIT_METRICS = Object.fromEntries(
  RULES.map(({ limit, metric }) => [limit, metric]),
) as Record<LimitName, Metric> & Record<OptionalLimitName, AnyMetric>;

/** The limits of one metric. */
export interface Band {
  low?: number;
  warning?: number;
  /** Infinite where there is none. */
  high: number;
}

const BAND_NAMES = new Map(
  ALL_METRICS.map((metric) => {
    const names: Partial<Record<keyof Band, AnyLimitName>> = {};
    for (const { limit, side, outrankedBy } of RULES.filter((rule) => rule.metric === metric)) {
      const upper = outrankedBy ? 'warning' : 'high';
      names[side === 'below' ? 'low' : upper] = limit;
    }
    return [metric, names];
  }),
);

export function bandOf(metric: AnyMetric, limits: Limits): Band {
  const { low, warning, high } = BAND_NAMES.get(metric) ?? {};
  return {
    low: (low && limits[low]) ?? undefined,
    warning: (warning && limits[warning]) ?? undefined,
    high: (high && limits[high]) ?? Number.POSITIVE_INFINITY,
  };
}

type LimitProblem =
  | { code: 'limit_out_of_range'; field: AnyLimitName }
  | { code: 'limits_out_of_order'; field: AnyLimitName; upper: AnyLimitName };

export function findLimitProblems(limits: Limits): LimitProblem[] {
  const outOfRange = RULES.flatMap(({ limit: field, metric }): LimitProblem[] =>
    isInSensorRange(metric, limits[field] ?? 0) ? [] : [{ code: 'limit_out_of_range', field }],
  );
  const outOfOrder = [...BAND_NAMES.values()].flatMap(({ low, warning, high }): LimitProblem[] => {
    const field = low ?? warning;
    const isWrong = field && high && (limits[field] ?? Number.NaN) >= (limits[high] ?? Number.NaN);
    return isWrong ? [{ code: 'limits_out_of_order', field, upper: high }] : [];
  });
  return [...outOfRange, ...outOfOrder];
}

/** Limits that hold from a time until the next entry. */
export interface DatedLimits {
  from: number;
  limits: Limits;
}

/** What the house's settings said, which a flock may override. `history` is oldest first. */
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
