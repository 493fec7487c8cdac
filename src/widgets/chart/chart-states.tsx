import { Trans, useLingui } from '@lingui/react/macro';
import { ChartLine, RotateCw, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { readErrorText } from '../../i18n/read-error-text';
import type { ApiError } from '../../store/http/api-error';
import { Button } from '../../ui/button';
import { useFarmStore } from '../../ui/farm-context';
import { StateMessage } from '../../ui/state-message';
import type { ChartRange, Period } from './chart-period';

export interface ChartFailureProps {
  error: Pick<ApiError, 'code' | 'message'>;
  canRetry: boolean;
}

export function ChartFailure({ error, canRetry }: ChartFailureProps): ReactElement {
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

export interface ChartWithoutDataProps {
  period: Period;
  onPeriod?: (period: Period) => void;
}

export function ChartWithoutData({ period, onPeriod }: ChartWithoutDataProps): ReactElement {
  const { t } = useLingui();
  const tryRange = (range: ChartRange) => () => onPeriod?.({ interval: period.interval, range });
  const longerRanges = (
    <>
      <Button onClick={tryRange('7d')}>{t`Try 7 Days Range`}</Button>
      <Button onClick={tryRange('30d')}>{t`Try 30 Days Range`}</Button>
    </>
  );
  return (
    <StateMessage icon={ChartLine} title={t`No Data Available`} actions={onPeriod && longerRanges}>
      <p>{t`No data available for this sensor in the selected time period`}</p>
      {onPeriod && (
        <ul className="chart-reasons">
          <li>{t`No readings in this range`}</li>
          <li>{t`The device might be offline`}</li>
          <li>{t`There may be network issues`}</li>
        </ul>
      )}
    </StateMessage>
  );
}
