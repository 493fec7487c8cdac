import { useLingui } from '@lingui/react/macro';
import { CloudOff, RadioTower } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ApiError } from '../../store/api-error';
import { Card } from '../../ui/card';
import { StateMessage } from '../../ui/state-message';
import { errorText } from '../error-text';
import { RefreshButton } from './refresh-button';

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
      </StateMessage>
    </Card>
  );
}

export function NoDevices(): ReactElement {
  const { t } = useLingui();
  return (
    <Card>
      <StateMessage
        icon={RadioTower}
        tone="accent"
        title={t`No Devices Found`}
        actions={<RefreshButton label={t`Refresh`} />}
      >
        {t`Nothing is being watched yet. Once a device is added to this farm, its house appears here.`}
      </StateMessage>
    </Card>
  );
}
