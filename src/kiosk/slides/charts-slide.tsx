import { type ReactElement, Suspense } from 'react';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { classNames } from '../../ui/class-names';
import { lazyPart } from '../../ui/failure-boundary';
import { Spinner } from '../../ui/spinner';
import { MetricTile } from '../../widgets/device-card/metric-tile';
import { type Area, bestGrid, gridStyle } from '../../widgets/tiles/grid';
import { chartedMetrics } from '../rotation/playlist';
import './charts-slide.css';

const Chart = lazyPart(async () => (await import('../../widgets/chart/chart')).Chart);

/** From this width, the day's lowest and highest fit beside the current value. */
const CHART: Area = { width: 38, height: 15 };

interface ChartsSlideProps {
  house: ShownHouse;
  area: Area;
}

/** A house's last 24 hours, each chart under its current value. */
export function ChartsSlide({ house, area }: ChartsSlideProps): ReactElement {
  const metrics = chartedMetrics(house);
  const grid = bestGrid(metrics.length, area, CHART);
  const isNarrow = grid.cell.width < CHART.width;
  return (
    <div
      className={classNames('slide-grid charts-slide', isNarrow && 'charts-slide-narrow')}
      style={gridStyle(grid)}
    >
      {metrics.map((metric) => (
        <div key={metric} className="slide-cell">
          <MetricTile house={house} metric={metric} />
          <Suspense fallback={<Spinner />}>
            <Chart sensor={metric} houseId={house.house_id} controls={false} />
          </Suspense>
        </div>
      ))}
    </div>
  );
}
