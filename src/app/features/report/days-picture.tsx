import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { ReportDay } from '../../../domain/api/report';
import { metricLabel } from '../../../i18n/metric-text';
import { formatNumber } from '../../../i18n/numbers';
import type { SensorProps } from './figure-tables';

const VIEW = { width: 720, height: 200, left: 48, right: 712, top: 8, bottom: 178 };

const VALUE_TICKS = 5;
const DAY_STEPS = [1, 7, 14, 28, 56, 112, 364];
const MAX_DAY_TICKS = 14;

type DayValue = (day: ReportDay) => number | null | undefined;

interface Scale {
  x(day: number): number;
  y(value: number): number;
  dayTicks: number[];
  valueTicks: number[];
}

function multiples(step: number, from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, index) => (from + index) * step);
}

/** Each day has a column, and `x` gives its middle. */
function scaleOf(dayCount: number, values: readonly number[]): Scale {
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
function linePath({ x, y }: Scale, days: readonly ReportDay[], valueOn: DayValue): string {
  const values = days.map(valueOn);
  const parts = values.map((value, day) => {
    if (typeof value !== 'number') return '';
    const point = `${x(day)} ${y(value)}`;
    return typeof values[day - 1] === 'number' ? `L${point}` : `M${point}h0`;
  });
  return parts.join('');
}

/** Level across each day, as limits and targets are. */
function stepPath({ x, y }: Scale, days: readonly ReportDay[], valueOn: DayValue): string {
  const parts = days.map(valueOn).map((value, day) => {
    if (typeof value !== 'number') return '';
    return `${day === 0 ? 'M' : 'L'}${x(day - 0.5)} ${y(value)}H${x(day + 0.5)}`;
  });
  return parts.join('');
}

function barsPath(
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

/** Its lines differ in pattern as well as colour, for a printer that has only black. */
export function DaysPicture({ house, metric }: SensorProps): ReactElement {
  const { t, i18n } = useLingui();
  const { days } = house;
  const before = house.previous?.days ?? [];
  const mean: DayValue = (day) => day[metric].mean;
  const low: DayValue = (day) => day.limits[metric].low;
  const high: DayValue = (day) => day.limits[metric].high;
  const target: DayValue = (day) => (metric === 'temperature' ? day.target : null);
  const spans = days.map((day) => day[metric]);
  const values = [
    ...spans.flatMap(({ min, max }) => [min, max]),
    ...days.flatMap((day) => [low(day), high(day)]),
    ...before.map(mean),
  ];
  const scale = scaleOf(
    days.length,
    values.flatMap((value) => value ?? []),
  );
  const limits = stepPath(scale, days, low) + stepPath(scale, days, high);
  const layers = [
    { name: 'span', title: t`Minimum to maximum`, path: barsPath(scale, spans) },
    { name: 'limit', title: t`Limits`, path: limits },
    { name: 'target', title: t`Target`, path: stepPath(scale, days, target) },
    { name: 'previous', title: t`Previous flock: mean`, path: linePath(scale, before, mean) },
    { name: 'mean', title: t`Mean`, path: linePath(scale, days, mean) },
  ].filter(({ path }) => path !== '');
  const sensor = metricLabel(i18n, metric);

  return (
    <figure className="days-picture">
      <svg
        viewBox={`0 0 ${VIEW.width} ${VIEW.height}`}
        role="img"
        aria-label={t`${sensor} by day of age. The table below has its figures.`}
      >
        {scale.valueTicks.map((value) => (
          <g key={value}>
            <path data-layer="grid" d={`M${VIEW.left} ${scale.y(value)}H${VIEW.right}`} />
            <text x={VIEW.left - 6} y={scale.y(value)} dy="0.35em" textAnchor="end">
              {formatNumber(value)}
            </text>
          </g>
        ))}
        {scale.dayTicks.map((day) => (
          <text key={day} x={scale.x(day)} y={VIEW.height} textAnchor="middle">
            {day}
          </text>
        ))}
        {layers.map(({ name, path }) => (
          <path key={name} data-layer={name} d={path} />
        ))}
      </svg>
      <figcaption>
        <span>{t`By day of age:`}</span>
        {layers.map(({ name, title }) => (
          <span key={name}>
            <svg viewBox="0 0 24 10" aria-hidden="true">
              <path data-layer={name} d={name === 'span' ? 'M6 0h12v10H6z' : 'M2 5H22'} />
            </svg>
            {title}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
