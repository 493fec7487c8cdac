import type { ReactElement } from 'react';
import { FarmRoot } from '../../ui/farm-root';
import { AppContext, type AppServices } from '../base/app-context';
import { AcknowledgingHost } from '../features/alarms/acknowledge-dialog';
import { OpenFarm } from './open-farm';
import { Routes } from './routes';
import { Shell } from './shell';

export function App({ services }: { services: AppServices }): ReactElement {
  const { session, preferences } = services;
  return (
    <AppContext value={services}>
      <FarmRoot
        className="shell"
        store={session.current.value?.store ?? null}
        i18n={preferences.i18n.value}
        theme={preferences.theme.value}
      >
        <Shell>
          <OpenFarm>
            <AcknowledgingHost>
              <Routes />
            </AcknowledgingHost>
          </OpenFarm>
        </Shell>
      </FarmRoot>
    </AppContext>
  );
}
