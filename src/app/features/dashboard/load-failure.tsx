import { useLingui } from '@lingui/react/macro';
import { CloudOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ApiError } from '../../../store/http/api-error';
import { Card } from '../../../ui/card';
import { StateMessage } from '../../../ui/state-message';
import { errorText } from '../../base/error-text';
import { RefreshButton } from '../../kit/page/refresh-button';

export interface LoadFailureProps {
  error: ApiError;
}

export function LoadFailure({ error }: LoadFailureProps): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <Card>
      <StateMessage
        icon={CloudOff}
        tone="high"
        title={t`Unable to Load Data`}
        actions={<RefreshButton variant="primary" label={t`Try Again`} />}
      >
        <p>{t`Error: Failed to fetch dashboard data.`}</p>
        <p>{errorText(i18n, error)}</p>
        <ul>
          <li>{t`There may be no readings in this range.`}</li>
          <li>{t`The backend may not be running.`}</li>
          <li>{t`There may be database connection issues.`}</li>
        </ul>
      </StateMessage>
    </Card>
  );
}
