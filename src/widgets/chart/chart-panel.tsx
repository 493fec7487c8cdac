import { useLingui } from '@lingui/react/macro';
import type { ReactElement, ReactNode } from 'react';
import type { Metric } from '../../domain/metrics/metrics';
import { Card } from '../../ui/card';
import { classNames } from '../../ui/class-names';
import { Spinner } from '../../ui/spinner';
import { ChartControls } from './chart-controls';
import type { Period } from './chart-period';
import { ChartFailure, ChartWithoutData } from './chart-states';
import { ChartView } from './chart-view';
import { useChartData } from './use-chart-data';

export interface ChartPanelProps {
  sensor: Metric;
  deviceId?: string;
  title: string;
  period: Period;
  /** Absent where nothing can be pressed. */
  onPeriod?: (period: Period) => void;
  /** Takes the parent's height. */
  fill: boolean;
  /** A button across from the title. */
  action?: ReactNode;
  paused?: boolean;
  headingLevel?: number;
}

function ChartBody({ sensor, deviceId, period, onPeriod }: ChartPanelProps): ReactElement {
  const { t } = useLingui();
  const data = useChartData(sensor, period, deviceId);
  const interactive = onPeriod !== undefined;
  return (
    <div className="chart-body" data-state={data.state}>
      {data.state === 'loading' && <Spinner label={t`Loading chart data...`} />}
      {data.state === 'failed' && <ChartFailure error={data.error} canRetry={interactive} />}
      {data.state === 'empty' && <ChartWithoutData period={period} onPeriod={onPeriod} />}
      {data.state === 'shown' && (
        <ChartView
          // Another period or device starts unzoomed; a refresh does not.
          key={JSON.stringify([period, data.device?.id])}
          chart={data}
          sensor={sensor}
          interactive={interactive}
        />
      )}
    </div>
  );
}

export function ChartPanel(props: ChartPanelProps): ReactElement {
  const { sensor, title, period, onPeriod, fill, action, paused, headingLevel } = props;
  return (
    <Card
      className={classNames('chart', fill && 'chart-fill')}
      data-sensor={sensor}
      title={title}
      headingLevel={headingLevel}
      aside={action}
    >
      {onPeriod && <ChartControls period={period} onChange={onPeriod} />}
      {paused ? <div className="chart-body" /> : <ChartBody {...props} />}
    </Card>
  );
}
