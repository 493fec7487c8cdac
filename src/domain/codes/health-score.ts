import type { Severity } from './alarm-kinds';

export const HEALTH_STATUSES = [
  'excellent',
  'good',
  'fair',
  'poor',
  'critical',
  'unknown',
] as const;

export type HealthStatus = (typeof HEALTH_STATUSES)[number];

const LOWEST_SCORES: readonly [HealthStatus, number][] = [
  ['excellent', 90],
  ['good', 75],
  ['fair', 50],
  ['poor', 25],
  ['critical', 0],
];

/** A good day must not hide what is wrong now, so each issue keeps the score out of a band. */
const CEILINGS: Record<Severity, number> = { info: 89, warning: 74, critical: 49 };

interface ScoreFacts {
  /** The share of the day that readings cover. */
  received: number;
  /** The share of values that were neither failed nor suspicious. */
  sound: number;
  severities: readonly Severity[];
  /** The device is silent, or every one of its sensors is past trusting. */
  isBlind: boolean;
}

export function healthScore({ received, sound, severities, isBlind }: ScoreFacts): number {
  if (isBlind) return 0;
  const ceilings = severities.map((severity) => CEILINGS[severity]);
  return Math.min(Math.round(100 * received * sound), ...ceilings);
}

export function healthStatus(score: number | null): HealthStatus {
  const band = score === null ? undefined : LOWEST_SCORES.find(([, lowest]) => score >= lowest);
  return band?.[0] ?? 'unknown';
}
