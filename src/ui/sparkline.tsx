import type { ReactElement } from 'react';
import './sparkline.css';

/** The side of the square that a sparkline is drawn in, and then stretched from. */
const SPARKLINE_SIZE = 100;

interface SparklineShape {
  line: string;
  /** The newest point, as a path of no length that a round cap turns into a dot. */
  end: string;
  /** A level line for each limit that falls inside the picture. */
  limits: string;
}

/** Null when there is nothing to draw. The line breaks at each null. */
export function sparklineShape(
  values: readonly (number | null)[],
  minSpan: number,
  limits: readonly number[],
): SparklineShape | null {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return null;

  const [min, max] = [Math.min(...known), Math.max(...known)];
  const span = Math.max(max - min, minSpan) || 1;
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
  const inside = limits.filter((limit) => limit <= top && limit >= top - span);
  return { line, end, limits: inside.map((limit) => `M0 ${y(limit)}H${SPARKLINE_SIZE}`).join('') };
}

interface SparklineProps {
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
