import { useLingui } from '@lingui/react';
import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { readErrorText } from '../../i18n/problem-text';
import { StateMessage } from '../../ui/state-message';

interface DeviceNotFoundProps {
  deviceId: string;
}

export function DeviceNotFound({ deviceId }: DeviceNotFoundProps): ReactElement {
  const { i18n } = useLingui();
  return (
    <StateMessage icon={SearchX} title={readErrorText(i18n, { code: 'device_not_found' })}>
      <bdi>{deviceId}</bdi>
    </StateMessage>
  );
}
