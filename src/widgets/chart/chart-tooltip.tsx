import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { type AnyMetric, UNITS } from '../../domain/metrics/metrics';
import { MINUTE_MS } from '../../domain/time/durations';
import { formatFixed } from '../../i18n/numbers';
import { useFormats } from '../../ui/farm-context';
import { Quantity } from '../../ui/quantity';
import { LineName } from './chart-footer';
import { OUTSIDE_LINE } from './house-plot';
import type { LineLabel } from './line-labels';
import type { Pointer } from './plot-canvas';
import { type Line, type PlotData, type Point, timeOfSlot } from './plot-data';

interface PickedPoint {
  lineId: string;
  point: Point;
}

/** The points of a line that the pointer could mean, nearest first. None inside a break. */
function candidates(line: Line, slot: number, reach: number): Point[] {
  const byDistance = (a: Point, b: Point): number =>
    Math.abs(a.slot - slot) - Math.abs(b.slot - slot);
  const near = line.runs.flat().filter((point) => Math.abs(point.slot - slot) <= reach);
  if (near.length > 0) return near.sort(byDistance);

  for (const run of line.runs) {
    const next = run.findIndex((point) => point.slot > slot);
    if (next > 0) return run.slice(next - 1, next + 1).sort(byDistance);
  }
  return [];
}

/** The point that strays furthest from the rest, so that a spike thinner than a pixel can be hit. */
function mostTelling(points: readonly Point[]): Point | undefined {
  const middle = points.reduce((sum, point) => sum + point.mean, 0) / points.length;
  const stray = (point: Point): number => Math.max(point.max - middle, middle - point.min);
  const usual = points.reduce((sum, point) => sum + stray(point), 0) / points.length;
  const furthest = [...points].sort((a, b) => stray(b) - stray(a))[0];
  return furthest && stray(furthest) > 2 * usual ? furthest : points[0];
}

/** What the tooltip shows at `slot`, within `reach` slots of it: highest first. */
export function pickPoints(lines: readonly Line[], slot: number, reach: number): PickedPoint[] {
  const picks = lines.flatMap((line) => {
    const points = candidates(line, slot, reach);
    // Several devices are compared, so they must be read at the same time.
    const point = lines.length === 1 ? mostTelling(points) : points[0];
    return point ? [{ lineId: line.lineId, point }] : [];
  });
  return picks.sort((a, b) => b.point.mean - a.point.mean);
}

const DECIMALS = 2;
const MAX_DEVICES = 8;

interface ChartTooltipProps {
  sensor: AnyMetric;
  data: PlotData;
  labels: readonly LineLabel[];
  pointer: Pointer;
}

export function ChartTooltip(props: ChartTooltipProps): ReactElement | null {
  const { sensor, data, labels, pointer } = props;
  const { t } = useLingui();
  const formats = useFormats();
  const weather =
    data.lines.length > 1 ? data.lines.filter(({ lineId }) => lineId === OUTSIDE_LINE) : [];
  const lines = data.lines.filter((line) => !weather.includes(line));
  const picks = pickPoints(lines, pointer.slot, pointer.reach);
  const [outside] = pickPoints(weather, pointer.slot, 0);
  const [first] = picks;
  if (!first) return null;

  const isSingle = lines.length === 1;
  const { slot, mean, min, max } = first.point;
  const at = timeOfSlot(data.grid, isSingle ? slot : pointer.slot);
  const time = data.grid.bucketMs < MINUTE_MS ? formats.timeWithSeconds(at) : formats.time(at);
  const quantity = (value: number): ReactElement => (
    <Quantity value={formatFixed(value, DECIMALS)} unit={UNITS[sensor]} />
  );
  const row = (key: string, name: ReactElement | string, value: number): ReactElement => (
    <div key={key} className="chart-tooltip-row">
      <span className="chart-key">{name}</span>
      {quantity(value)}
    </div>
  );
  const lineRow = ({ lineId, point }: PickedPoint): ReactElement => {
    const label = labels.find((known) => known.lineId === lineId);
    return row(lineId, label ? <LineName label={label} /> : lineId, point.mean);
  };

  return (
    <div
      className="chart-tooltip"
      role="tooltip"
      data-side={pointer.across > 0.5 ? 'left' : 'right'}
    >
      <div className="chart-tooltip-note">{`${formats.date(at)} · ${time}`}</div>
      {isSingle ? (
        <div className="chart-tooltip-value">{quantity(mean)}</div>
      ) : (
        picks.slice(0, MAX_DEVICES).map(lineRow)
      )}
      {isSingle && max > min && [row('max', t`Highest`, max), row('min', t`Lowest`, min)]}
      {outside && lineRow(outside)}
      {isSingle && <bdi className="chart-tooltip-note">{lines[0]?.name ?? first.lineId}</bdi>}
      {picks.length > MAX_DEVICES && (
        <div className="chart-tooltip-note">
          <Quantity value={`+${picks.length - MAX_DEVICES}`} />
        </div>
      )}
    </div>
  );
}
