import type { Line } from './plot-data';

export interface Figures {
  min: number;
  /** Of the readings, not of the buckets, which hold different numbers of them. */
  mean: number;
  max: number;
  /** How often a line breaks. */
  gaps: number;
}

/** There must be at least one line. */
export function figuresOf(lines: readonly Line[]): Figures {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  let sum = 0;
  let count = 0;
  for (const point of lines.flatMap((line) => line.runs.flat())) {
    min = Math.min(min, point.min);
    max = Math.max(max, point.max);
    sum += point.mean * point.count;
    count += point.count;
  }
  const gaps = lines.reduce((total, line) => total + line.runs.length - 1, 0);
  return { min, mean: sum / count, max, gaps };
}
