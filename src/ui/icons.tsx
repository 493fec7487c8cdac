import {
  ArrowDown,
  ArrowUp,
  Check,
  CircleQuestionMark,
  CircleX,
  Clock,
  type LucideIcon,
  Minus,
  TriangleAlert,
} from 'lucide-react';
import type { ReactElement } from 'react';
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
