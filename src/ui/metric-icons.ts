import { Cloud, Droplets, FlaskConical, type LucideIcon, Thermometer } from 'lucide-react';
import type { ByMetric } from '../domain/metrics/metrics';

export const METRIC_ICONS: ByMetric<LucideIcon> = {
  temperature: Thermometer,
  humidity: Droplets,
  co2: Cloud,
  ammonia: FlaskConical,
};
