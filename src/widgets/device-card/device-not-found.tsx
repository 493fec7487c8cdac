import { useLingui } from '@lingui/react';
import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { readErrorText } from '../../i18n/problem-text';
import { StateMessage } from '../../ui/state-message';
import type { Subject } from './find-device';

export function DeviceNotFound({ deviceId, houseId }: Subject): ReactElement {
  const { i18n } = useLingui();
  const code = houseId ? 'house_not_found' : 'device_not_found';
  return (
    <StateMessage icon={SearchX} title={readErrorText(i18n, { code })}>
      <bdi>{houseId ?? deviceId}</bdi>
    </StateMessage>
  );
}
