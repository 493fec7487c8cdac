import { useLingui } from '@lingui/react/macro';
import { Plus, RadioTower } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { DeviceHealth } from '../../../domain/api/health';
import { deviceName } from '../../../i18n/device-name';
import { Card } from '../../../ui/card';
import { StateMessage } from '../../../ui/state-message';
import { HealthCard } from '../../../widgets/health-card/health-card';
import { useHealth } from '../../../widgets/health-card/use-health';
import { Only } from '../../base/may';
import { devicePath } from '../../base/paths';
import { Loaded } from '../../kit/page/loaded';

/** A device with no score yet comes after those in trouble and before the sound ones. */
const UNSCORED_RANK = 89.5;

const rankOf = (health: DeviceHealth): number => health.latest_health_score ?? UNSCORED_RANK;

function HealthCards({ devices }: { devices: readonly DeviceHealth[] }): ReactElement {
  const { t, i18n } = useLingui();
  if (devices.length === 0) {
    const add = (
      <Link href="/devices" className="button button-primary">
        <Plus />
        {t`Add Your First Device`}
      </Link>
    );
    return (
      <Card>
        <StateMessage
          icon={RadioTower}
          tone="accent"
          title={t`No devices found`}
          actions={<Only may="manage">{add}</Only>}
        >{t`Each device gets a score here, with what is wrong with its sensors.`}</StateMessage>
      </Card>
    );
  }
  return (
    <div className="health-cards">
      {[...devices]
        .sort((a, b) => rankOf(a) - rankOf(b))
        .map(({ id, device_id, name }) => (
          <HealthCard
            key={id}
            deviceId={id}
            title={
              <Link href={devicePath(device_id)} className="health-card-link">
                <bdi>{deviceName(i18n, { device_id, device_name: name })}</bdi>
              </Link>
            }
          />
        ))}
    </div>
  );
}

/** A card for each device, lowest score first. */
export function DevicesTab(): ReactElement {
  const { t } = useLingui();
  return (
    <Loaded
      resource={useHealth()}
      failureTitle={t`Failed to fetch device health data`}
      retryLabel={t`Retry`}
    >
      {(devices) => <HealthCards devices={devices} />}
    </Loaded>
  );
}
