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
import { figuresOf, type Line, type PlotData, type Point, timeOfSlot } from './plot-data';

interface PickedPoint {
  lineId: string;
  point: Point;
  /** Set for a spike among several lines, which is read by its tip and not its mean. */
  tip?: 'min' | 'max';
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

const median = (values: number[]): number =>
  values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;

/** A spike strays this many times as far as the points around it, and this share of the plot. */
const SPIKE_TIMES = 3;
const SPIKE_SHARE = 0.05;
const NEIGHBOUR_SLOTS = 5;

function spikeNear(
  line: Line,
  slot: number,
  reach: number,
  height: number,
): PickedPoint | undefined {
  const within = (slots: number): Point[] =>
    line.runs.flat().filter((point) => Math.abs(point.slot - slot) <= slots);
  const around = within(2 * reach + NEIGHBOUR_SLOTS);
  const level = median(around.map(({ mean }) => mean));
  const stray = (point: Point): number => Math.max(point.max - level, level - point.min);
  const [point] = within(reach).sort((a, b) => stray(b) - stray(a));
  const least = Math.max(SPIKE_TIMES * median(around.map(stray)), SPIKE_SHARE * height);
  if (!point || stray(point) <= least) return undefined;
  return { lineId: line.lineId, point, tip: point.max - level > level - point.min ? 'max' : 'min' };
}

const readOf = ({ point, tip }: PickedPoint): number => point[tip ?? 'mean'];

/** What the tooltip shows at `slot`, within `reach` slots of it: spikes first, then the highest. */
export function pickPoints(lines: readonly Line[], slot: number, reach: number): PickedPoint[] {
  const { min = 0, max = 0 } = figuresOf(lines) ?? {};
  const picks = lines.flatMap((line): PickedPoint[] => {
    const spike = lines.length > 1 && spikeNear(line, slot, reach, max - min);
    if (spike) return [spike];
    const points = candidates(line, slot, reach);
    // Several devices are compared, so they must be read at the same time.
    const point = lines.length === 1 ? mostTelling(points) : points[0];
    return point ? [{ lineId: line.lineId, point }] : [];
  });
  return picks.sort((a, b) => Number(!a.tip) - Number(!b.tip) || readOf(b) - readOf(a));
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
  const at = timeOfSlot(data.grid, isSingle || first.tip ? slot : pointer.slot);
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
  const lineRow = (pick: PickedPoint): ReactElement => {
    const { lineId, point, tip } = pick;
    const label = labels.find((known) => known.lineId === lineId);
    const name = (
      <>
        {label ? <LineName label={label} /> : lineId}
        {tip && point.max > point.min && (
          <span className="chart-tooltip-note">{tip === 'max' ? t`Highest` : t`Lowest`}</span>
        )}
      </>
    );
    return row(lineId, name, readOf(pick));
  };

  const name = labels.find(({ lineId }) => lineId === first.lineId)?.name ?? first.lineId;
  // A line with no name of its own is a device's, whose id is told too.
  const hasId = lines[0]?.name === undefined && name !== first.lineId;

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
      {isSingle && (
        <div className="chart-tooltip-note">
          <bdi>{name}</bdi>
          {hasId && (
            <>
              {' '}
              · <bdi>{first.lineId}</bdi>
            </>
          )}
        </div>
      )}
      {picks.length > MAX_DEVICES && (
        <div className="chart-tooltip-note">
          <Quantity value={`+${picks.length - MAX_DEVICES}`} />
        </div>
      )}
    </div>
  );
}
