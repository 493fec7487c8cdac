import type { ReactElement } from 'react';
import { SPARKLINE_SIZE, sparklineShape } from './sparkline-shape';
import './sparkline.css';

export interface SparklineProps {
  /** Evenly spaced, oldest first. Null is a gap. */
  values: readonly (number | null)[];
  /** The least that its height stands for, so that noise does not look like a swing. */
  minSpan?: number;
  limits?: readonly number[];
}

/** A trend in the current colour. Time runs left to right in both languages. */
export function Sparkline(props: SparklineProps): ReactElement | null {
  const { values, minSpan = 0, limits = [] } = props;
  const shape = sparklineShape(values, minSpan, limits);
  if (!shape) return null;
  return (
    <svg
      className="sparkline"
      part="sparkline"
      viewBox={`0 0 ${SPARKLINE_SIZE} ${SPARKLINE_SIZE}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path className="sparkline-limits" d={shape.limits} />
      <path className="sparkline-line" d={shape.line} />
      <path className="sparkline-end" d={shape.end} />
    </svg>
  );
}
