import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { metricLabel } from '../../../i18n/metric-text';
import { formatNumber } from '../../../i18n/numbers';
import type { SensorProps } from './figure-tables';
import { barsPath, type DayValue, linePath, scaleOf, stepPath, VIEW } from './picture-shape';
import './days-picture.css';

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
