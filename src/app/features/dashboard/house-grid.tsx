import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Summary } from '../../../domain/api/summary';
import { worstFirst } from '../../../domain/condition/urgency';
import { METRICS } from '../../../domain/metrics/metrics';
import { metricLabel } from '../../../i18n/metric-text';
import { Card } from '../../../ui/card';
import { METRIC_ICONS } from '../../../ui/metric-icons';
import { HouseCell } from './house-cell';
import './house-grid.css';

export interface HouseGridProps {
  summary: Summary;
}

/** A screen reader gets each value's name with the value instead. */
function Legend(): ReactElement {
  const { i18n } = useLingui();
  return (
    <div className="house-grid-legend" aria-hidden="true">
      {METRICS.map((metric) => {
        const Icon = METRIC_ICONS[metric];
        return (
          <span key={metric}>
            <Icon />
            {metricLabel(i18n, metric)}
          </span>
        );
      })}
    </div>
  );
}

export function HouseGrid({ summary }: HouseGridProps): ReactElement {
  const { t } = useLingui();
  return (
    <Card
      className="house-grid"
      aria-label={t`All Houses`}
      title={t`All Houses`}
      subtitle={t`Worst first`}
      aside={<Legend />}
    >
      <ul className="house-grid-cells">
        {worstFirst(summary.latest_readings, summary.alarms).map((device) => (
          <HouseCell key={device.id} device={device} />
        ))}
      </ul>
    </Card>
  );
}
