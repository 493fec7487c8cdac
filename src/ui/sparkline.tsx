import type { ReactElement } from 'react';
import type { Band } from '../domain/metrics/limits';
import './sparkline.css';

/** The side of the square that a sparkline is drawn in, and then stretched from. */
const SPARKLINE_SIZE = 100;

interface SparklineShape {
  line: string;
  /** The newest point, as a path of no length that a round cap turns into a dot. */
  end: string;
  /** A level line for each limit. */
  limits: string;
}

/**
 * The height is the allowed range, widened to hold every value: a wobble stays flat, and nearness to
 * a limit shows. The line breaks at each null. Null when there is nothing to draw.
 */
export function sparklineShape(
  values: readonly (number | null)[],
  { low, warning, high }: Band,
): SparklineShape | null {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return null;
  const limits = [low ?? [], warning ?? [], high].flat().filter(Number.isFinite);
  // With no low limit, as for a gas, the range starts at nothing.
  const range = [low ?? 0, ...limits];

  const [min, max] = [Math.min(...known, ...range), Math.max(...known, ...range)];
  const span = max - min || 1;
  const top = (min + max + span) / 2;
  const x = (index: number): string =>
    (values.length > 1 ? (index / (values.length - 1)) * SPARKLINE_SIZE : 0).toFixed(1);
  const y = (value: number): string => (((top - value) / span) * SPARKLINE_SIZE).toFixed(1);

  let line = '';
  let end = '';
  values.forEach((value, index) => {
    if (value === null) return;
    const point = `${x(index)} ${y(value)}`;
    end = `M${point}h0`;
    line += typeof values[index - 1] === 'number' ? `L${point}` : end;
  });
  return { line, end, limits: limits.map((limit) => `M0 ${y(limit)}H${SPARKLINE_SIZE}`).join('') };
}

interface SparklineProps {
  /** Evenly spaced, oldest first. Null is a gap. */
  values: readonly (number | null)[];
  band: Band;
}

/** A trend in the current colour. Time runs left to right in both languages. */
export function Sparkline({ values, band }: SparklineProps): ReactElement | null {
  const shape = sparklineShape(values, band);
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
