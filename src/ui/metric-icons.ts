import {
  Cloud,
  Droplets,
  FlaskConical,
  Gauge,
  GlassWater,
  type LucideIcon,
  Thermometer,
  Zap,
} from 'lucide-react';
import { type AnyMetric, type ByMetric, factsOf, isMetric } from '../domain/metrics/metrics';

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
