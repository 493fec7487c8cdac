import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Summary } from '../../domain/api/summary';
import { outsideOf } from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { bandOf } from '../../domain/metrics/limits';
import { ALL_METRICS, type AnyMetric, isMetric } from '../../domain/metrics/metrics';
import { metricLabel } from '../../i18n/metric-text';
import { Fit } from '../../ui/fit';
import { Sparkline } from '../../ui/sparkline';
import { MetricTile } from '../../widgets/device-card/metric-tile';
import { OtherValues, Outside } from '../../widgets/device-card/other-values';
import { FloorPlan, hasPlan } from '../../widgets/floor-plan/floor-plan';
import { HouseTile } from '../../widgets/tiles/house-tile';
import { useHouseState } from '../../widgets/tiles/use-house-state';
import { chartedMetrics } from '../rotation/playlist';
import './house-slide.css';

interface MetricRowProps {
  house: ShownHouse;
  /** One that is shown larger elsewhere. */
  except?: AnyMetric;
}

export function MetricRow({ house, except }: MetricRowProps): ReactElement | null {
  const metrics = chartedMetrics(house).filter((metric) => metric !== except);
  if (metrics.length === 0) return null;
  return (
    <div className="metric-row">
      {metrics.map((metric) => (
        <MetricTile key={metric} house={house} metric={metric} />
      ))}
    </div>
  );
}

interface HouseSlideProps {
  house: ShownHouse;
  summary: Summary;
}

/** One house: its plan, the number that leads it, and what stands about it. */
export function HouseSlide({ house, summary }: HouseSlideProps): ReactElement {
  const { i18n } = useLingui();
  const { lead } = useHouseState(house);
  const trend = (isMetric(lead) && house.trends[lead]) || [];
  const tile = (
    <HouseTile
      house={house}
      name={metricLabel(i18n, lead)}
      foot={<Sparkline values={trend} band={bandOf(lead, house.settings)} />}
    />
  );
  const isPlanned = hasPlan(house);
  const hasOthers = ALL_METRICS.some((metric) => !isMetric(metric) && house.values[metric]);
  const hasFacts = hasOthers || (isPlanned && outsideOf(summary.houses) !== null);
  return (
    <div className="house-slide">
      <div className="house-slide-main">
        {isPlanned ? <FloorPlan house={house} /> : tile}
        <MetricRow house={house} except={lead} />
      </div>
      {(isPlanned || hasFacts) && (
        <div className="house-slide-side">
          {isPlanned && tile}
          {hasFacts && (
            <div className="slide-cell house-slide-facts" data-others={hasOthers}>
              <Fit max={1.6}>
                <Outside summary={summary} />
                <OtherValues house={house} />
              </Fit>
            </div>
          )}
        </div>
      )}
    </div>
  );
}
