import {
  ArrowDown,
  ArrowUp,
  Check,
  CircleQuestionMark,
  CircleX,
  Clock,
  Cloud,
  Droplets,
  FlaskConical,
  Gauge,
  GlassWater,
  type LucideIcon,
  Minus,
  Thermometer,
  TriangleAlert,
  Zap,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { type AnyMetric, type ByMetric, factsOf, isMetric } from '../domain/metrics/metrics';
import type { ValueStatus } from '../domain/metrics/status';

interface StatusIconProps {
  status: ValueStatus;
}

/** No two share a shape, so that a status can be told without its colour. */
const ICONS: Record<ValueStatus, LucideIcon> = {
  normal: Check,
  warning: TriangleAlert,
  high: ArrowUp,
  low: ArrowDown,
  suspect: CircleQuestionMark,
  failed: CircleX,
  stale: Clock,
  none: Minus,
};

export function StatusIcon({ status }: StatusIconProps): ReactElement {
  const Icon = ICONS[status];
  return <Icon strokeWidth={2.5} />;
}

export const METRIC_ICONS: ByMetric<LucideIcon> = {
  temperature: Thermometer,
  humidity: Droplets,
  co2: Cloud,
  ammonia: FlaskConical,
};

const KIND_ICONS = { gauge: Gauge, counter: GlassWater, contact: Zap };

export function metricIcon(metric: AnyMetric): LucideIcon {
  return isMetric(metric) ? METRIC_ICONS[metric] : KIND_ICONS[factsOf(metric).kind];
}
