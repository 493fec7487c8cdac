import { Trans, useLingui } from '@lingui/react/macro';
import { RotateCw, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { AnyMetric } from '../../domain/metrics/metrics';
import { readErrorText } from '../../i18n/problem-text';
import type { ApiError } from '../../store/http/api-error';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { classNames } from '../../ui/class-names';
import { useFarmStore } from '../../ui/farm-context';
import { Spinner } from '../../ui/spinner';
import { StateMessage } from '../../ui/state-message';
import type { Subject } from '../device-card/find-device';
import { ChartControls } from './chart-controls';
import type { Period } from './chart-period';
import { type ChartChoices, ChartView } from './chart-view';
import { ChartWithoutData } from './chart-without-data';
import { useChartData, useFinerPlot } from './use-chart-data';

interface ChartFailureProps {
  error: Pick<ApiError, 'code' | 'message'>;
  canRetry: boolean;
}

function ChartFailure({ error, canRetry }: ChartFailureProps): ReactElement {
  const { i18n, t } = useLingui();
  const store = useFarmStore();
  const cause = readErrorText(i18n, error);
  const retry = (
    <Button icon={RotateCw} onClick={() => void store.refresh()}>
      <Trans>Retry</Trans>
    </Button>
  );
  return (
    <StateMessage
      icon={TriangleAlert}
      tone="warn"
      title={t`Error Loading Chart`}
      actions={canRetry && retry}
    >
      <Trans>Failed to load chart data: {cause}</Trans>
    </StateMessage>
  );
}

export interface ChartPanelProps extends Subject, ChartChoices {
  sensor: AnyMetric;
  bySensor: boolean;
  title: string;
  period: Period;
  /** Absent where nothing can be pressed. */
  onPeriod?: (period: Period) => void;
  /** Takes the parent's height. */
  fill: boolean;
  /** A button across from the title. */
  action?: ReactNode;
  /** Keeps its room, but fetches and draws nothing. */
  paused?: boolean;
  headingLevel?: number;
}

function ChartBody(props: ChartPanelProps): ReactElement {
  const { sensor, period, onPeriod, zoom } = props;
  const { t } = useLingui();
  const data = useChartData(props);
  const finer = useFinerPlot(props, data.state === 'shown' ? data.plot : undefined, zoom);
  const interactive = onPeriod !== undefined;
  return (
    <div className="chart-body" data-state={data.state}>
      {data.state === 'loading' && <Spinner label={t`Loading chart data...`} />}
      {data.state === 'failed' && <ChartFailure error={data.error} canRetry={interactive} />}
      {data.state === 'empty' && <ChartWithoutData {...props} />}
      {data.state === 'shown' && (
        <ChartView
          key={JSON.stringify([period, data.house?.id])}
          chart={data}
          sensor={sensor}
          interactive={interactive}
          finer={finer}
          choices={props}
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
