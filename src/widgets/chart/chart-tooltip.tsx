import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { type Metric, UNITS } from '../../domain/metrics/metrics';
import { MINUTE_MS } from '../../domain/time/durations';
import { formatFixed } from '../../i18n/numbers';
import { useFormats } from '../../ui/farm-context';
import { Quantity } from '../../ui/quantity';
import { LineName } from './chart-footer';
import type { LineLabel } from './line-labels';
import type { Pointer } from './plot-canvas';
import { type Line, type PlotData, type Point, timeOfSlot } from './plot-data';

interface PickedPoint {
  deviceId: string;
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
    return point ? [{ deviceId: line.deviceId, point }] : [];
  });
  return picks.sort((a, b) => b.point.mean - a.point.mean);
}

const DECIMALS = 2;
const MAX_DEVICES = 8;

interface ChartTooltipProps {
  sensor: Metric;
  data: PlotData;
  labels: readonly LineLabel[];
  pointer: Pointer;
}

export function ChartTooltip(props: ChartTooltipProps): ReactElement | null {
  const { sensor, data, labels, pointer } = props;
  const { t } = useLingui();
  const formats = useFormats();
  const picks = pickPoints(data.lines, pointer.slot, pointer.reach);
  const [first] = picks;
  if (!first) return null;

  const isSingle = data.lines.length === 1;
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
  const deviceRows = picks.slice(0, MAX_DEVICES).map(({ deviceId, point }) => {
    const label = labels.find((known) => known.deviceId === deviceId);
    return row(deviceId, label ? <LineName label={label} /> : deviceId, point.mean);
  });

  return (
    <div
      className="chart-tooltip"
      role="tooltip"
      data-side={pointer.across > 0.5 ? 'left' : 'right'}
    >
      <div className="chart-tooltip-note">{`${formats.date(at)} · ${time}`}</div>
      {isSingle ? <div className="chart-tooltip-value">{quantity(mean)}</div> : deviceRows}
      {isSingle && max > min && [row('max', t`Highest`, max), row('min', t`Lowest`, min)]}
      {isSingle && <bdi className="chart-tooltip-note">{first.deviceId}</bdi>}
      {picks.length > MAX_DEVICES && (
        <div className="chart-tooltip-note">
          <Quantity value={`+${picks.length - MAX_DEVICES}`} />
        </div>
      )}
    </div>
  );
}
