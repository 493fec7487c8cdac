import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Flock } from '../../../domain/api/flocks';
import type { LatestReading } from '../../../domain/api/summary';
import { Card } from '../../../ui/card';
import { Loaded } from '../../kit/page/loaded';
import { FlockCard } from './flock-card';
import { ModeCard } from './mode-card';
import { PlaceButton } from './place-button';
import { useFlocks } from './use-flocks';

/** The one that is there, or else the next to come. */
function flockOf(flocks: readonly Flock[], id: string): Flock | undefined {
  const planned = flocks.filter(
    ({ state, devices }) => state === 'planned' && devices.includes(id),
  );
  return flocks.find(({ present_in }) => present_in.includes(id)) ?? planned.pop();
}

/** A device page's two cards on how its house is used. */
export function FlockSection({ device }: { device: LatestReading }): ReactElement {
  const { t } = useLingui();
  const none = (
    <Card
      aria-label={t`Flock`}
      title={t`Flock`}
      subtitle={t`No flock is placed here, so the device's own limits apply.`}
    >
      <div className="flock-card-buttons">
        <PlaceButton devices={[device.device_id]} />
      </div>
    </Card>
  );
  return (
    <>
      <Loaded resource={useFlocks()} failureTitle={t`Failed to load the flocks`}>
        {(flocks) => {
          const flock = flockOf(flocks, device.device_id);
          return flock ? <FlockCard flock={flock} /> : none;
        }}
      </Loaded>
      <ModeCard device={device} />
    </>
  );
}
