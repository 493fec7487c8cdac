/** The side of the square that a sparkline is drawn in, and then stretched from. */
export const SPARKLINE_SIZE = 100;

export interface SparklineShape {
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
