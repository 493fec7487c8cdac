import type { ReactElement } from 'react';
import { FarmRoot } from '../ui/farm-root';
import { AcknowledgingHost } from './alarms/use-acknowledging';
import { AppContext, type AppServices } from './app-context';
import { Routes } from './routes';
import { OpenFarm } from './session/open-farm';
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
