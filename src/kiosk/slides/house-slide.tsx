import type { ReactElement } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { METRICS } from '../../domain/metrics/metrics';
import { MetricTile } from '../../widgets/device-card/metric-tile';
import { readableSize } from '../frame/fit';
import { type Area, bestGrid, gridStyle } from '../rotation/grid';
import './house-slide.css';

/** The room that house-slide.css needs for five digits. */
const TILE: Area = { width: 37, height: 17 };

export interface HouseSlideProps {
  device: LatestReading;
  area: Area;
}

/** One house, to be read from the far end of the room. */
export function HouseSlide({ device, area }: HouseSlideProps): ReactElement {
  const grid = bestGrid(METRICS.length, area, TILE);
  return (
    <div className="slide-grid house-slide" style={gridStyle(grid)}>
      {METRICS.map((metric) => (
        <div key={metric} className="slide-cell" style={{ fontSize: readableSize(grid.scale) }}>
          <MetricTile device={device} metric={metric} />
        </div>
      ))}
    </div>
  );
}
