import type { ReportDay } from '../../../domain/api/report';

export const VIEW = { width: 720, height: 200, left: 48, right: 712, top: 8, bottom: 178 };

const VALUE_TICKS = 5;
const DAY_STEPS = [1, 7, 14, 28, 56, 112, 364];
const MAX_DAY_TICKS = 14;

export type DayValue = (day: ReportDay) => number | null | undefined;

export interface Scale {
  x(day: number): number;
  y(value: number): number;
  dayTicks: number[];
  valueTicks: number[];
}

function multiples(step: number, from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, index) => (from + index) * step);
}

/** Each day has a column, and `x` gives its middle. */
export function scaleOf(dayCount: number, values: readonly number[]): Scale {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(1, (most - least) / VALUE_TICKS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const last = Math.max(first + 1, Math.ceil(most / step));
  const dayStep = DAY_STEPS.find((days) => dayCount / days <= MAX_DAY_TICKS) ?? dayCount;
  return {
    x: (day) => VIEW.left + ((VIEW.right - VIEW.left) * (day + 0.5)) / dayCount,
    y: (value) =>
      VIEW.bottom - ((VIEW.bottom - VIEW.top) * (value / step - first)) / (last - first),
    dayTicks: multiples(dayStep, 0, Math.floor((dayCount - 1) / dayStep)),
    valueTicks: multiples(step, first, last),
  };
}

/** It breaks at a day with no value, and a day that stands alone is a dot. */
export function linePath({ x, y }: Scale, days: readonly ReportDay[], valueOn: DayValue): string {
  const values = days.map(valueOn);
  const parts = values.map((value, day) => {
    if (typeof value !== 'number') return '';
    const point = `${x(day)} ${y(value)}`;
    return typeof values[day - 1] === 'number' ? `L${point}` : `M${point}h0`;
  });
  return parts.join('');
}

/** Level across each day, as limits and targets are. */
export function stepPath({ x, y }: Scale, days: readonly ReportDay[], valueOn: DayValue): string {
  const parts = days.map(valueOn).map((value, day) => {
    if (typeof value !== 'number') return '';
    return `${day === 0 ? 'M' : 'L'}${x(day - 0.5)} ${y(value)}H${x(day + 0.5)}`;
  });
  return parts.join('');
}

export function barsPath(
  { x, y }: Scale,
  spans: readonly { min: number | null; max: number | null }[],
): string {
  const parts = spans.map(({ min, max }, day) =>
    min === null || max === null
      ? ''
      : `M${x(day - 0.35)} ${y(min)}V${y(max)}H${x(day + 0.35)}V${y(min)}z`,
  );
  return parts.join('');
}
