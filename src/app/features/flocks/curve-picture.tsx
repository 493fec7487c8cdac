import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Curve, FlockAlarms } from '../../../domain/flocks/presets';
import { targetOn } from '../../../domain/flocks/stays';
import { formatNumber } from '../../../i18n/numbers';
import './curve-picture.css';

const VIEW = { width: 400, height: 190, left: 36, right: 388, top: 10, bottom: 168 };
const WEEK_DAYS = 7;
const MIN_WEEKS = 6;
const MAX_DAY_TICKS = 8;
const TICK_DEGREES = 5;

interface CurvePictureProps {
  curve: Curve;
  alarms: Pick<FlockAlarms, 'below' | 'above'>;
  /** The flock's age, to be marked. */
  today?: number;
}

function ticks(from: number, to: number, step: number): number[] {
  return Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, n) => from + n * step);
}

/** The target by day of age, between its two limits. */
export function CurvePicture({
  curve,
  alarms,
  today = -1,
}: CurvePictureProps): ReactElement | null {
  const { t } = useLingui();
  const [first] = curve;
  const last = curve[curve.length - 1];
  if (!first || !last) return null;

  const weeks = Math.max(MIN_WEEKS, Math.floor(Math.max(last.day, today) / WEEK_DAYS) + 1);
  const lastDay = weeks * WEEK_DAYS;
  const targets = curve.map(({ target }) => target);
  const coldest = Math.floor((Math.min(...targets) - alarms.below) / TICK_DEGREES) * TICK_DEGREES;
  const hottest = Math.ceil((Math.max(...targets) + alarms.above) / TICK_DEGREES) * TICK_DEGREES;
  const x = (day: number): number => VIEW.left + ((VIEW.right - VIEW.left) * day) / lastDay;
  const y = (degrees: number): number =>
    VIEW.bottom - ((VIEW.bottom - VIEW.top) * (degrees - coldest)) / (hottest - coldest);
  const line = (offset: number): string[] =>
    [...curve, { ...last, day: lastDay }].map(
      ({ day, target }) => `${x(day)},${y(target + offset)}`,
    );
  const [high, low] = [line(alarms.above), line(-alarms.below)];
  const [from, to, day] = [formatNumber(first.target), formatNumber(last.target), last.day];

  return (
    <figure className="curve-picture">
      <svg
        viewBox={`0 0 ${VIEW.width} ${VIEW.height}`}
        role="img"
        aria-label={t`Target temperature by day of age, from ${from} °C to ${to} °C on day ${day}`}
      >
        <polygon className="curve-band" points={[...high, ...[...low].reverse()].join(' ')} />
        {ticks(coldest, hottest, hottest - coldest > 35 ? 2 * TICK_DEGREES : TICK_DEGREES).map(
          (degrees) => (
            <g key={degrees}>
              <path className="curve-grid" d={`M${VIEW.left} ${y(degrees)}H${VIEW.right}`} />
              <text x={VIEW.left - 6} y={y(degrees) + 4} textAnchor="end">{`${degrees}°`}</text>
            </g>
          ),
        )}
        {ticks(0, lastDay, Math.ceil(weeks / MAX_DAY_TICKS) * WEEK_DAYS).map((tick) => (
          <text key={tick} x={x(tick)} y={VIEW.height - 4} textAnchor="middle">
            {tick}
          </text>
        ))}
        <polyline className="curve-limit" data-tone="high" points={high.join(' ')} />
        <polyline className="curve-limit" data-tone="low" points={low.join(' ')} />
        <polyline className="curve-target" points={line(0).join(' ')} />
        {today >= 0 && (
          <g className="curve-today">
            <path d={`M${x(today)} ${VIEW.top}V${VIEW.bottom}`} />
            <circle cx={x(today)} cy={y(targetOn(curve, today))} r={4.5} />
          </g>
        )}
      </svg>
      <figcaption>{t`Target and alarm limits, by day of age`}</figcaption>
    </figure>
  );
}
