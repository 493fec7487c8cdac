import type { ReactElement } from 'react';
import { FarmRoot } from '../ui/farm-root';
import { AppContext, type AppServices } from './base/app-context';
import { AcknowledgingHost } from './features/alarms/use-acknowledging';
import { OpenFarm } from './shell/open-farm';
import { Routes } from './shell/routes';
import { Shell } from './shell/shell';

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
