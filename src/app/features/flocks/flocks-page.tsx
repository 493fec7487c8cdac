import { useLingui } from '@lingui/react/macro';
import { Bird } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Flock } from '../../../domain/api/flocks';
import { Card } from '../../../ui/card';
import { StateMessage } from '../../../ui/state-message';
import { SimulatedBadge } from '../../../ui/status-badges';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { FlockCard } from './flock-card';
import { PlaceButton } from './place-button';
import { useBirdHouses, useFlocks } from './use-flocks';
import './flocks-page.css';

function FlockGroups({ flocks }: { flocks: Flock[] }): ReactElement[] {
  const { t } = useLingui();
  const groups = { current: t`In the houses`, planned: t`To come`, ended: t`Past flocks` };
  return Object.entries(groups).flatMap(([state, title]) => {
    const group = flocks.filter((flock) => flock.state === state);
    if (group.length === 0) return [];
    return (
      <div key={state}>
        <h2 className="flocks-heading">{title}</h2>
        <div className="flocks-grid">
          {group.map((flock) => (
            <FlockCard key={flock.id} flock={flock} headingLevel={3} />
          ))}
        </div>
      </div>
    );
  });
}

export function FlocksPage(): ReactElement {
  const { t } = useLingui();
  const flocks = useFlocks();
  const hasHouses = useBirdHouses().length > 0;
  const none = (
    <Card>
      <StateMessage icon={Bird} tone="accent" title={t`No flocks yet`}>
        {hasHouses
          ? t`Place a flock, and the limits of its houses will follow the age of the birds.`
          : t`Add a device first. A flock is placed in its house.`}
      </StateMessage>
    </Card>
  );
  return (
    <Page title={t`Flocks`} details={<SimulatedBadge />} actions={hasHouses && <PlaceButton />}>
      <Loaded resource={flocks} failureTitle={t`Failed to load the flocks`}>
        {(list) => (list.length > 0 ? <FlockGroups flocks={list} /> : none)}
      </Loaded>
    </Page>
  );
}
