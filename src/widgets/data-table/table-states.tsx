import { useLingui } from '@lingui/react/macro';
import { CloudOff, SearchX, Table2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { readErrorText } from '../../i18n/problem-text';
import type { ApiError } from '../../store/http/api-error';
import { Button } from '../../ui/button';
import { useFarmStore } from '../../ui/farm-context';
import { Notice } from '../../ui/notice';
import { StateMessage } from '../../ui/state-message';

interface TableFailureProps {
  error: ApiError;
  /** Older rows are still on screen. */
  besideRows?: boolean;
}

export function TableFailure({ error, besideRows }: TableFailureProps): ReactElement {
  const { i18n, t } = useLingui();
  const store = useFarmStore();
  const title = t`Failed to fetch sensor data.`;
  const cause =
    error.code === 'no_token' ? t`Please log in to view sensor data` : readErrorText(i18n, error);
  const retry = <Button onClick={() => void store.refresh()}>{t`Try Again`}</Button>;
  return besideRows ? (
    <Notice tone="warn" icon={CloudOff} title={title} actions={retry}>
      {cause}
    </Notice>
  ) : (
    <StateMessage icon={CloudOff} tone="high" title={title} actions={retry}>
      {cause}
    </StateMessage>
  );
}

export function NoRows({ isFiltered }: { isFiltered: boolean }): ReactElement {
  const { t } = useLingui();
  return isFiltered ? (
    <StateMessage icon={SearchX} title={t`No data matches your current filters.`} />
  ) : (
    <StateMessage icon={Table2} title={t`No sensor readings found for your registered devices.`} />
  );
}
