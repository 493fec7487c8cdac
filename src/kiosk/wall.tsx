import { useLingui } from '@lingui/react/macro';
import { CloudOff, Warehouse } from 'lucide-react';
import type { ReactElement } from 'react';
import { ConnectionNotice } from '../ui/connection-notice';
import { useFarmStore } from '../ui/farm-context';
import { Spinner } from '../ui/spinner';
import { StateMessage } from '../ui/state-message';
import { AllHouses } from './all-houses';
import { SetupScreen } from './setup-screen';
import { StatusStrip } from './status-strip';
import { WallHeader } from './wall-header';
import './wall.css';

const FORBIDDEN = 403;

function FirstAnswerPending(): ReactElement {
  const { t } = useLingui();
  if (useFarmStore().link.value !== 'lost') return <Spinner label={t`Connecting...`} />;
  return (
    <StateMessage icon={CloudOff} tone="warn" title={t`No connection to the server`}>
      {t`The state of the houses is unknown. Check the network and the server. This screen keeps trying.`}
    </StateMessage>
  );
}

/** What stays in view, around the slide. */
export function Wall(): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const { data, error } = store.summary.value;
  if (store.link.value === 'refused' || error?.status === FORBIDDEN) {
    return <SetupScreen reason="refused" />;
  }
  if (!data) {
    return (
      <main className="wall-pending">
        <FirstAnswerPending />
      </main>
    );
  }

  return (
    <>
      <WallHeader farmName={data.farm.name} />
      <div className="wall-banner">
        <ConnectionNotice />
      </div>
      <main>
        {data.latest_readings.length > 0 ? (
          <AllHouses devices={data.latest_readings} />
        ) : (
          <StateMessage icon={Warehouse} title={t`No houses yet`}>
            {t`Add a device in the app, and it will appear here by itself.`}
          </StateMessage>
        )}
      </main>
      <StatusStrip summary={data} />
    </>
  );
}
