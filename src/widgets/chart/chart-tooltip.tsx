import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { type Metric, UNITS } from '../../domain/metrics/metrics';
import { MINUTE_MS } from '../../domain/time/durations';
import { formatFixed } from '../../i18n/numbers';
import { useFormats } from '../../ui/farm-context';
import { Quantity } from '../../ui/quantity';
import { LineName } from './chart-footer';
import type { LineLabel } from './line-labels';
import { pickPoints } from './pick-points';
import type { Pointer } from './plot-canvas';
import { type PlotData, timeOfSlot } from './plot-data';
import './chart-tooltip.css';

const DECIMALS = 2;
const MAX_DEVICES = 8;

export interface ChartTooltipProps {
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
