import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Device } from '../../../../domain/api/devices';
import { Card } from '../../../../ui/card';
import { Loaded } from '../../../kit/page/loaded';
import { HeardMessages } from './heard-messages';
import { OffsetsForm } from './offsets-form';
import { SenderSettings } from './sender-settings';
import { useConnection } from './use-connection';
import './connect.css';

export interface ConnectSectionProps {
  device: Device;
  /** It has never reported. */
  isNew: boolean;
}

export function ConnectSection({ device, isNew }: ConnectSectionProps): ReactElement {
  const { t } = useLingui();
  const { resource, save } = useConnection(device.id);
  const title = t`Connect`;
  return (
    <Card
      aria-label={title}
      title={title}
      subtitle={t`Choose what sends the readings, and copy its settings.`}
    >
      <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
        {(connection) => (
          <>
            <div className="connect-columns">
              <SenderSettings device={device} connection={connection} save={save} />
              <HeardMessages deviceId={device.id} startsWatching={isNew} />
            </div>
            <details
              className="connect-calibration"
              open={Object.values(connection.offsets).some(Boolean) || undefined}
            >
              <summary>{t`Calibration offsets`}</summary>
              <OffsetsForm offsets={connection.offsets} save={save} />
            </details>
          </>
        )}
      </Loaded>
    </Card>
  );
}
