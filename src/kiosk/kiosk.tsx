import type { I18n } from '@lingui/core';
import { type ReactElement, useMemo } from 'react';
import { createApiClient } from '../store/api-client';
import { createFarmStore, type FarmStore } from '../store/farm-store';
import { FarmRoot } from '../ui/farm-root';
import type { ThemeChoice } from '../ui/theme';
import { SetupScreen } from './setup-screen';
import { Wall } from './wall';
import '../ui/font.css';
import './kiosk.css';

export interface KioskProps {
  token: string | null;
  theme: ThemeChoice;
  i18n: I18n;
}

function connect(token: string): FarmStore {
  return createFarmStore({ client: createApiClient({ server: '', token: () => token }) });
}

export function Kiosk({ token, theme, i18n }: KioskProps): ReactElement {
  // The store of an earlier token stops by itself, when the last component stops watching it.
  const store = useMemo(() => (token ? connect(token) : null), [token]);
  return (
    <FarmRoot store={store} i18n={i18n} theme={theme} className="kiosk">
      {store ? <Wall /> : <SetupScreen reason="no_token" />}
    </FarmRoot>
  );
}
