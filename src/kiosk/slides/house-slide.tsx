import type { ReactElement } from 'react';
import { hasSilence } from '../../domain/condition/farm-condition';
import { type ShownHouse, sensorsOf } from '../../domain/condition/shown-house';
import { unseenAlarms } from '../../domain/condition/urgency';
import { ALL_METRICS, isMetric, METRICS } from '../../domain/metrics/metrics';
import { classNames } from '../../ui/class-names';
import { MetricTile } from '../../widgets/device-card/metric-tile';
import { OtherValues } from '../../widgets/device-card/other-values';
import { readableSize } from '../frame/fit';
import { type Area, bestGrid, gridStyle } from '../rotation/grid';
import { TroubleBadge } from './house-panel';
import './house-slide.css';

/** The room that house-slide.css needs for five digits. */
const TILE: Area = { width: 37, height: 17 };

export interface HouseSlideProps {
  device: ShownHouse;
  area: Area;
}

/** One house, to be read from the far end of the room. */
export function HouseSlide({ device, area }: HouseSlideProps): ReactElement {
  const grid = bestGrid(METRICS.length, area, TILE);
  // A spread, or the row of other values, takes some of the tiles' height.
  const isFull =
    ALL_METRICS.some((metric) => sensorsOf(device, metric).length > (isMetric(metric) ? 1 : 0)) ||
    (device.online && hasSilence(device)) ||
    unseenAlarms(device).length > 0;
  return (
    <>
      <div
        className={classNames('slide-grid house-slide', isFull && 'house-slide-full')}
        style={gridStyle(grid)}
      >
        {METRICS.map((metric) => (
          <div key={metric} className="slide-cell" style={{ fontSize: readableSize(grid.scale) }}>
            <MetricTile device={device} metric={metric} />
          </div>
        ))}
      </div>
      <div className="house-slide-others">
        <TroubleBadge device={device} />
        <OtherValues house={device} />
      </div>
    </>
  );
}
